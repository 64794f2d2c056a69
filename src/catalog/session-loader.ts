import { ensure } from '../base/collections.ts';
import type { Steps } from '../base/steps.ts';
import type { Settings } from '../config/settings.ts';
import type { TurnActivity } from '../insights/activity.ts';
import type { BilledTurn } from '../insights/billed-turns.ts';
import { changeKey, type FileChange } from '../insights/file-activity.ts';
import type { SessionInsights } from '../insights/session-insights.ts';
import type { FileEvent } from '../model/file.ts';
import type { Input, SessionInput } from '../model/input.ts';
import type { Session } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { PageHash } from '../session/display/hashes.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { openSession } from './open-session.ts';
import { spillFileFor } from './store/bulky.ts';
import type { Columns, SessionReport } from './store/columns.ts';
import type { Store } from './store/store.ts';

export interface LoaderParts {
  input: Input;
  settings: Settings;
  store: Store;
  /** The session that was parsed, if it was the only one. */
  justRead?: OpenSession;
}

/** Loads what is stored of one session at a time, and keeps the small things that many want. */
export class SessionLoader {
  readonly input: Input;
  readonly settings: Settings;
  readonly store: Store;
  readonly #inputs: Map<string, SessionInput>;
  readonly #insights = new Map<string, SessionInsights>();
  readonly #activity = new Map<string, TurnActivity[]>();
  readonly #billedTurns = new Map<string, BilledTurn[]>();
  #justRead: OpenSession | undefined;
  #pagesOf: ((id: string) => Columns['pages']) | undefined;

  constructor({ input, settings, store, justRead }: LoaderParts) {
    this.input = input;
    this.settings = settings;
    this.store = store;
    this.#inputs = new Map(input.sessions.map((session) => [session.id, session]));
    this.#justRead = justRead;
  }

  session(id: string): Session {
    return this.store.atOnce(this.loadSession(id));
  }

  /** A session with its calls described and its pages laid out. */
  open(id: string): OpenSession {
    const justRead = this.#justRead;
    if (justRead?.session.id !== id) return openSession(this.session(id));
    this.dropJustRead();
    return justRead;
  }

  /** The session that was just parsed stays in memory until it is opened, or this is called. */
  dropJustRead(): void {
    this.#justRead = undefined;
  }

  /** A session's pages, each with a hash that changes whenever its turns do. */
  pagesOf({ id, fingerprint }: SessionSummary): PageHash[] {
    this.#pagesOf ??= this.store.wholeColumn('pages');
    const stored = this.#pagesOf(id);
    if (stored.fingerprint === fingerprint) return stored.hashes;
    // Another process has stored the session since, so the hashes may not be of what is loaded.
    return stored.hashes.map(({ file }) => ({ file, hash: fingerprint }));
  }

  loadSession(id: string): Steps<Session> {
    return this.store.loadSession(id, spillFileFor(this.inputOf(id), this.settings));
  }

  media(id: string): Iterable<[file: string, bytes: Buffer]> {
    return this.store.media(id);
  }

  insights(id: string): SessionInsights {
    return ensure(this.#insights, id, () => this.store.insights(id));
  }

  activity(id: string): TurnActivity[] {
    return ensure(this.#activity, id, () => this.store.column(id, 'activity'));
  }

  billedTurns(id: string): BilledTurn[] {
    return ensure(this.#billedTurns, id, () => this.store.column(id, 'billedTurns'));
  }

  change(event: FileEvent): FileChange | undefined {
    return this.store.change(event.sessionId, changeKey(event));
  }

  /** The files that a session was read from. Their content is not redacted. */
  inputOf(id: string): SessionInput | undefined {
    return this.#inputs.get(id);
  }

  reportOf(id: string): SessionReport {
    return this.store.column(id, 'report');
  }

  /** Lets go of what has been loaded about all sessions. It is loaded again if it is asked for. */
  release(): void {
    this.#insights.clear();
    this.#activity.clear();
    this.#billedTurns.clear();
  }
}
