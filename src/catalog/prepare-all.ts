import { sumOf } from '../base/collections.ts';
import { helpersFor, type Threads } from '../base/threads.ts';
import { inputBytes } from '../model/input.ts';
import type { CatalogOptions } from './options.ts';
import { type PrepareJob, preparer, type PrepareSetup } from './prepare.ts';
import { isBulky } from './store/bulky.ts';
import type { Store } from './store/store.ts';

const sizeOf = ({ input }: PrepareJob): number => inputBytes(input);

/** Reads some sessions into a store, on this thread and on as many others as pay their way. */
export async function prepareAll(
  sessions: readonly PrepareJob[],
  { store, threads }: { store: Store; threads: Threads },
  { policy, settings, keepsResponsive, progress }: CatalogOptions,
): Promise<void> {
  const setup: PrepareSetup = { path: store.path, policy, settings };
  const largestFirst = sessions.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  // Bulky sessions stay on one thread, so that no two are open at once.
  const staysHere = ({ input }: PrepareJob): boolean =>
    !keepsResponsive && isBulky(input, settings);
  const jobs = largestFirst.filter((job) => !staysHere(job));
  let done = 0;
  await threads.share({
    order: { task: 'prepare', setup },
    jobs,
    bytes: sumOf(sessions, sizeOf),
    helpers: store.isShared
      ? helpersFor(sumOf(jobs, sizeOf), settings) + Number(keepsResponsive === true)
      : 0,
    own: keepsResponsive
      ? undefined
      : { run: preparer(setup, store), jobs: largestFirst.filter(staysHere) },
    take: () => progress?.('Reading', ++done, sessions.length),
  });
}
