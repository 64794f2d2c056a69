import { statSync } from 'node:fs';
import { cacheDamage, isCacheDamage, retireDatabase } from '../base/cache-files.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import { collectGarbageSoon } from '../base/garbage.ts';
import { productStamp } from '../base/package-paths.ts';
import { type Input, narrowInput } from '../model/input.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { Catalog } from './catalog.ts';
import { catalogOn, catalogPath } from './open.ts';
import type { CatalogOptions } from './options.ts';
import { Store } from './store/store.ts';

interface LiveParts {
  options: CatalogOptions;
  /** Gives the same object for as long as nothing has changed. */
  input: () => Promise<Input>;
  /** Changes whenever something is forgotten or expires. */
  removals: () => string;
  /** Chooses the sessions that may be seen. Without it, all may. */
  choose?: (all: Catalog) => SessionSummary[];
}

type Work<Result> = (catalog: Catalog) => Result | Promise<Result>;

/** `forget` empties the cache up to three times, and each may cut a request short. */
const ATTEMPTS = 4;

/** Tells a file from a later one of the same name. */
function identityOf(path: string | undefined): string {
  if (path === undefined) return '';
  return `${path} ${statSync(path, { throwIfNoEntry: false })?.ino ?? ''}`;
}

/** Another process may store the same sessions again, such as with other rules for redaction. */
function storedVersions(store: Store, { sessions }: Input): string {
  const fingerprints = store.fingerprints();
  return sessions.map(({ id }) => fingerprints.get(id)).join();
}

/** The catalog of a server. It stays open between requests, and is brought up to date for each. */
export class LiveCatalog {
  readonly #parts: LiveParts;
  readonly #product = productStamp();
  #queue: Promise<unknown> = Promise.resolve();
  #open: { store: Store; identity: string } | undefined;
  #whole: { catalog: Catalog; versions: string } | undefined;
  #narrowed: { catalog: Catalog; ids: string } | undefined;

  constructor(parts: LiveParts) {
    this.#parts = parts;
  }

  /**
   * Runs `work` on the catalog as things are now. If the cache turns out to be damaged, or
   * something is forgotten meanwhile, `work` starts over, so it should change nothing itself.
   */
  use<Result>(work: Work<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      this.#checkProduct();
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.#attempt(work);
        } catch (error) {
          if (!isCacheDamage(error) || attempt === ATTEMPTS) throw error;
        }
      }
    });
  }

  /** Lets go of the cache's files. The next request opens them again. */
  release(): Promise<void> {
    return this.#inTurn(() => this.#close());
  }

  /** After an update, this process would fill the new version's cache by the old one's rules. */
  #checkProduct(): void {
    if (productStamp() === this.#product) return;
    throw new UserError('Scrollback was updated while this server was running.', {
      hint: 'Start the server again.',
      exitCode: ExitCode.General,
    });
  }

  /** Requests share one connection, and none may have its catalog replaced while it reads. */
  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #attempt<Result>(work: Work<Result>): Promise<Result> {
    const { options, removals } = this.#parts;
    const removalsBefore = removals();
    const input = await this.#parts.input();
    const path = catalogPath(input, options);
    try {
      const whole = await this.#wholeCatalog(this.#storeAt(path), input);
      const result = await work(await this.#chosenCatalog(whole));
      if (removals() !== removalsBefore) throw cacheDamage();
      return result;
    } catch (error) {
      // What was forgotten meanwhile may be in the result or the error, and in the cache again.
      if (!isCacheDamage(error) && removals() === removalsBefore) throw error;
      this.#close();
      if (path !== undefined) retireDatabase(path);
      throw cacheDamage(error);
    } finally {
      // The next request may be hours away.
      this.#whole?.catalog.dropJustRead();
    }
  }

  #storeAt(path: string | undefined): Store {
    if (this.#open?.identity === identityOf(path)) return this.#open.store;
    this.#close();
    const store = new Store(path);
    this.#open = { store, identity: identityOf(path) };
    return store;
  }

  async #wholeCatalog(store: Store, input: Input): Promise<Catalog> {
    const held = this.#whole;
    const isCurrent =
      held?.catalog.input === input && held.versions === storedVersions(store, input);
    if (isCurrent) return held.catalog;
    this.#whole = undefined;
    this.#narrowed = undefined;
    const catalog = await catalogOn(store, input, this.#parts.options);
    this.#whole = { catalog, versions: storedVersions(store, input) };
    return catalog;
  }

  /** The choice is made for every request, since "the last seven days" moves with the clock. */
  async #chosenCatalog(whole: Catalog): Promise<Catalog> {
    const { choose, options } = this.#parts;
    if (!choose) return whole;
    const chosen = choose(whole);
    const ids = chosen.map(({ id }) => id).join();
    if (this.#narrowed?.ids === ids) return this.#narrowed.catalog;
    const input = { ...narrowInput(whole.input, chosen), isLimited: true };
    const catalog = await catalogOn(whole.store, input, options);
    this.#narrowed = { catalog, ids };
    return catalog;
  }

  #close(): void {
    if (!this.#open) return;
    this.#open.store.close();
    this.#open = undefined;
    this.#whole = undefined;
    this.#narrowed = undefined;
    collectGarbageSoon();
  }
}
