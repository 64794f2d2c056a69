import { sumOf } from '../model/collections.ts';
import { inputBytes } from '../model/input.ts';
import type { CatalogOptions } from './open.ts';
import { preparer, type PrepareJob, type PrepareSetup } from './prepare.ts';
import type { Store } from './store.ts';
import { helpersFor, type Threads } from './threads.ts';

/** Reads some sessions into a store, on this thread and on as many others as pay their way. */
export async function prepareAll(
  sessions: readonly PrepareJob[],
  { store, threads }: { store: Store; threads: Threads },
  { policy, settings, keepsResponsive, progress }: CatalogOptions,
): Promise<void> {
  const sizeOf = ({ input }: PrepareJob): number => inputBytes(input);
  const setup: PrepareSetup = { path: store.path, policy };
  const helpers = helpersFor(sumOf(sessions, sizeOf), settings) + Number(keepsResponsive === true);
  let done = 0;
  await threads.share({
    order: { task: 'prepare', setup },
    jobs: sessions.toSorted((a, b) => sizeOf(b) - sizeOf(a)),
    helpers: store.isShared ? helpers : 0,
    own: store.isShared && keepsResponsive ? undefined : { run: preparer(store, policy) },
    take: () => progress?.('Reading', ++done, sessions.length),
  });
}
