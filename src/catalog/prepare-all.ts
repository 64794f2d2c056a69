import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { sumOf } from '../model/collections.ts';
import type { SessionInput } from '../model/input.ts';
import { packagePaths } from '../package-paths.ts';
import type { CatalogOptions } from './open.ts';
import { prepareSession } from './prepare.ts';
import type { Prepared } from './store.ts';

/** A thread must load and warm up the parser for itself, which pays only when it has about this much to read. */
const BYTES_PER_THREAD = 24_000_000;
const MEMORY_MB_PER_THREAD = 200;
const GZIP_RATIO = 5;

function sizeOf({ files }: SessionInput): number {
  return sumOf(
    files.flatMap(({ generations }) => generations),
    ({ length, gzip }) => length * (gzip ? GZIP_RATIO : 1),
  );
}

/** Prepares sessions on this thread and on as many others as pay their way. */
export async function prepareAll(
  sessions: readonly SessionInput[],
  { policy, settings, keepsResponsive }: CatalogOptions,
  take: (prepared: Prepared) => void,
): Promise<void> {
  const queue = sessions.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const affordable = Math.floor(settings.max_memory_mb / MEMORY_MB_PER_THREAD);
  const threads = Math.min(
    settings.jobs,
    affordable,
    queue.length,
    Math.floor(sumOf(queue, sizeOf) / BYTES_PER_THREAD),
  );
  const workers = Array.from(
    { length: Math.max(1, threads) - Number(!keepsResponsive) },
    () => new Worker(packagePaths.worker, { workerData: policy }),
  );

  const lane = async (prepare: (session: SessionInput) => Promise<Prepared>): Promise<void> => {
    for (let session = queue.pop(); session; session = queue.pop()) take(await prepare(session));
  };
  const onThread =
    (worker: Worker) =>
    async (session: SessionInput): Promise<Prepared> => {
      worker.postMessage(session);
      const [prepared] = (await once(worker, 'message')) as [Prepared];
      return prepared;
    };
  try {
    await Promise.all([
      keepsResponsive ?? lane((session) => prepareSession(session, policy)),
      ...workers.map((worker) => lane(onThread(worker))),
    ]);
  } finally {
    queue.length = 0;
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
