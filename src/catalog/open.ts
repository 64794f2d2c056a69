import { currentDatabase, isCacheDamage, retireDatabase } from '../base/cache-files.ts';
import { shortHash } from '../base/hash.ts';
import { productStamp } from '../base/package-paths.ts';
import { Threads } from '../base/threads.ts';
import { dataPaths } from '../config/locations.ts';
import { filesOf, type Input, type SessionInput } from '../model/input.ts';
import type { Policy } from '../redact/policy.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { Catalog } from './catalog.ts';
import type { Member } from './link.ts';
import { loadMarks } from './marks.ts';
import type { CatalogOptions } from './options.ts';
import { Store } from './store/store.ts';

function memberOf(session: SessionInput, salt: string): Member {
  const states = session.files.map(({ path, worktree, generations }) => [
    path,
    worktree,
    generations.map(({ fingerprint }) => fingerprint),
  ]);
  const transcripts = filesOf(session, 'transcript');
  const mainFiles = transcripts.length > 0 ? transcripts : session.files;
  return {
    id: session.id,
    fingerprint: shortHash(salt, JSON.stringify(states)),
    archivedOnly: mainFiles.every(({ gone }) => gone),
  };
}

function policyName({ sharing, enabled }: Policy): string {
  if (sharing) return 'public';
  return enabled ? 'private' : 'unredacted';
}

/** Each policy has a file of its own, so that a public build can never be served a private row. */
export function catalogPath(input: Input, options: CatalogOptions): string | undefined {
  const { settings, policy, inMemory } = options;
  if (inMemory) return undefined;
  const prefix = input.sample ? 'sample-' : '';
  return currentDatabase(dataPaths(settings.data_dir).cache, prefix + policyName(policy));
}

/** What one session gives away must go from all that is shared, so all are studied first. */
async function withLearned(input: Input, options: CatalogOptions): Promise<CatalogOptions> {
  const { learnFrom } = await import('./learn.ts');
  const learned = await learnFrom(input.sessions, options);
  return { ...options, policy: { ...options.policy, learned } };
}

async function fill(
  store: Store,
  threads: Threads,
  input: Input,
  given: CatalogOptions,
): Promise<Catalog> {
  const options = given.policy.sharing ? await withLearned(input, given) : given;
  const { settings, policy, force } = options;
  // When any of these changes, every session is parsed again.
  const inputs = [productStamp(), policy, settings.max_memory_mb];
  const salt = shortHash(JSON.stringify(inputs));
  const sessions = input.sessions.map((session) => ({
    input: session,
    member: memberOf(session, salt),
  }));
  const stored = store.fingerprints();
  const stale = sessions.filter(
    ({ member }) => force || stored.get(member.id) !== member.fingerprint,
  );

  let justRead: OpenSession | undefined;
  if (stale.length > 0) {
    // New rules for redaction make every session stale, and nothing may outlast those.
    store.clearMemos({ keepsLasting: stale.length < sessions.length });
    const { prepareAll } = await import('./prepare-all.ts');
    justRead = await prepareAll(stale, { store, threads, salt }, options);
  }
  const members = sessions.map(({ member }) => member);
  const marks = await loadMarks(input, options);
  const parsed = stale.length;
  return new Catalog({ input, settings, policy, store, members, marks, parsed, threads, justRead });
}

/** A catalog on a store that its caller keeps open. Only sessions that changed are parsed. */
export async function catalogOn(
  store: Store,
  input: Input,
  options: CatalogOptions,
): Promise<Catalog> {
  const threads = new Threads(options.beforeWork);
  try {
    return await fill(store, threads, input, options);
  } finally {
    await threads.close();
  }
}

async function openWithThreads(
  path: string | undefined,
  input: Input,
  options: CatalogOptions,
): Promise<Catalog> {
  const threads = new Threads(options.beforeWork);
  const store = new Store(path);
  try {
    return await fill(store, threads, input, options);
  } catch (error) {
    await threads.close();
    store.close();
    throw error;
  }
}

/** Brings the cache up to date with the input. Only sessions that changed are parsed. */
export async function openCatalog(input: Input, options: CatalogOptions): Promise<Catalog> {
  const catalog = await openWithThreads(catalogPath(input, options), input, options);
  await catalog.threads.close();
  return catalog;
}

/**
 * Runs `work` on a catalog. If the cache turns out to be damaged, which may show at any moment, it
 * is made again from the archive and `work` starts over.
 */
export async function withCatalog<Result>(
  input: Input,
  options: CatalogOptions,
  work: (catalog: Catalog) => Result | Promise<Result>,
): Promise<Result> {
  const attempt = async (path: string | undefined): Promise<Result> => {
    const catalog = await openWithThreads(path, input, options);
    try {
      return await work(catalog);
    } finally {
      await catalog.threads.close();
      catalog.close();
    }
  };
  const path = catalogPath(input, options);
  return attempt(path).catch((error: unknown) => {
    if (!isCacheDamage(error)) throw error;
    if (path !== undefined) retireDatabase(path);
    return attempt(catalogPath(input, options));
  });
}
