import { sumOf } from '../base/collections.ts';
import { sharedBytes, type Threads, workerCountFor } from '../base/threads.ts';
import { inputBytes } from '../model/input.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import type { CatalogOptions } from './options.ts';
import { type PrepareJob, preparer, type PrepareSetup } from './prepare.ts';
import { isBulky } from './store/bulky.ts';
import type { Store } from './store/store.ts';

const sizeOf = ({ input }: PrepareJob): number => inputBytes(input);

/**
 * Reads some sessions into a store, with as many workers as their size justifies. A single one is
 * given back, since its pages are probably wanted next.
 */
export async function prepareAll(
  sessions: readonly PrepareJob[],
  { store, threads, salt }: { store: Store; threads: Threads; salt: string },
  { policy, settings, keepsResponsive, progress, force }: CatalogOptions,
): Promise<OpenSession | undefined> {
  const setup: PrepareSetup = { path: store.path, policy, settings, salt, force };
  const largestFirst = sessions.toSorted((a, b) => sizeOf(b) - sizeOf(a));

  // Bulky sessions stay on the main thread, so that no two are open at once.
  const staysHere = ({ input }: PrepareJob): boolean =>
    !keepsResponsive && isBulky(input, settings);
  const ownJobs = largestFirst.filter(staysHere);
  const sharedJobs = largestFirst.filter((job) => !staysHere(job));

  let workerCount = workerCountFor(sharedBytes(sharedJobs.map(sizeOf)), settings);
  // One more worker does the main thread's share.
  if (keepsResponsive) workerCount += 1;

  let justRead: OpenSession | undefined;
  const keep = (opened: OpenSession): void => {
    if (sessions.length === 1) justRead = opened;
  };
  let done = 0;
  await threads.share({
    task: 'prepare',
    setup,
    jobs: sharedJobs,
    bytes: sumOf(sessions, sizeOf),
    workerCount: store.isShared ? workerCount : 0,
    mainThread: keepsResponsive ? undefined : { run: preparer(setup, store, keep), jobs: ownJobs },
    onResult() {
      done += 1;
      progress?.('Reading', done, sessions.length);
    },
  });
  return justRead;
}
