import { on } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { packagePaths } from './package-paths.ts';

/** Does one job, and gives its results as they come. Jobs and results are plain data, so any thread can do it. */
export type Runner<Job, Result> = (job: Job) => AsyncIterable<Result>;

/** What a thread is told: to get ready for one of the tasks in `src/worker.ts`, or to do a job of it. */
export type Order = { task: 'prepare' | 'write'; setup: unknown } | { job: unknown };

export interface Work<Job, Result> {
  order: Extract<Order, { task: string }>;
  jobs: readonly Job[];
  /** Of the transcripts behind all jobs, this thread's own included. */
  bytes: number;
  /** How many threads to use beside this one. */
  helpers: number;
  /** Lets this thread take jobs too, beginning with those that no other can do. */
  own?: { run: Runner<Job, Result>; jobs?: readonly Job[] };
  take: (result: Result) => void | Promise<void>;
}

/** A thread must load and warm up its code for itself, which pays only when it has about this much to read. */
const BYTES_PER_THREAD = 12_000_000;
const MEMORY_MB_PER_THREAD = 250;
/** For short-lived objects. V8 would take twice this. */
const YOUNG_HEAP_MB = 24;
/** A helper holds its next job too, so that it never waits for this thread to hand one over. */
const JOBS_IN_HAND = 2;

/** How many threads, beside this one, pay their way on so many bytes of transcripts. */
export function helpersFor(
  bytes: number,
  { jobs, max_memory_mb: memory }: { jobs: number; max_memory_mb: number },
): number {
  return Math.max(
    0,
    Math.floor(Math.min(jobs, memory / MEMORY_MB_PER_THREAD, bytes / BYTES_PER_THREAD)) - 1,
  );
}

async function feed<Job, Result>(
  worker: Worker,
  queue: Job[],
  { order, take }: Work<Job, Result>,
): Promise<void> {
  let inHand = 0;
  const topUp = (): number => {
    for (; inHand < JOBS_IN_HAND && queue.length > 0; inHand++)
      worker.postMessage({ job: queue.pop() });
    return inHand;
  };
  if (queue.length === 0) return;
  worker.postMessage(order);
  topUp();
  // A helper ends each job with an empty message. An error that ends the helper is thrown here.
  for await (const [result] of on(worker, 'message') as AsyncIterable<[Result | undefined]>) {
    if (result !== undefined) await take(result);
    else if ((inHand--, topUp()) === 0) return;
  }
}

/** Worker threads that are kept from one task to the next, since their code is then already compiled. */
export class Threads {
  readonly #workers: Worker[] = [];
  readonly #beforeWork: ((bytes: number) => void) | undefined;

  constructor(beforeWork?: (bytes: number) => void) {
    this.#beforeWork = beforeWork;
  }

  /** Ends only when every thread has stopped working, also after a failure. */
  async share<Job, Result>(work: Work<Job, Result>): Promise<void> {
    const [queue, { Worker }] = [work.jobs.toReversed(), await import('node:worker_threads')];
    this.#beforeWork?.(work.bytes);

    while (this.#workers.length < work.helpers)
      this.#workers.push(
        new Worker(packagePaths.worker, {
          resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
        }),
      );

    const join = async ({ run, jobs = [] }: NonNullable<typeof work.own>): Promise<void> => {
      const mine = jobs.toReversed();
      for (
        let job = mine.pop() ?? queue.pop();
        job !== undefined;
        job = mine.pop() ?? queue.pop()
      ) {
        for await (const result of run(job)) await work.take(result);
      }
    };
    const helping = this.#workers.slice(0, work.helpers).map((worker) => feed(worker, queue, work));
    const lanes = work.own ? [...helping, join(work.own)] : helping;
    try {
      await Promise.all(lanes);
    } catch (error) {
      queue.length = 0;
      await Promise.allSettled(lanes);
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.splice(0).map((worker) => worker.terminate()));
  }
}
