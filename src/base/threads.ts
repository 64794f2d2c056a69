import type { Piscina } from 'piscina';
import { sumOf } from './collections.ts';
import { packagePaths } from './package-paths.ts';
import {
  type JobMessage,
  type SharedSetup,
  shareSetup,
  type Outcome,
  resultsOf,
  type Runner,
  type Task,
} from './thread-jobs.ts';

export interface Work<Job, Result> {
  task: Task;
  /** What a worker needs in order to make its runner for the task. */
  setup: unknown;
  /** Any thread may take these. */
  jobs: readonly Job[];
  /** The size of the transcripts behind all jobs, including the main thread's own. */
  bytes: number;
  workerCount: number;
  /** Lets the main thread take jobs too. It begins with these, which no worker gets. */
  mainThread?: { run: Runner<Job, Result>; jobs: readonly Job[] };
  onResult: (result: Result) => void | Promise<void>;
}

/** A thread loads and compiles the code anew, which pays only when it has this much to read. */
const BYTES_PER_THREAD = 12_000_000;
const MEMORY_MB_PER_THREAD = 250;
/** The heap for short-lived objects. V8 would take twice this. */
const YOUNG_HEAP_MB = 24;
/** A worker holds its next job too, since the main thread may be too busy to hand one over. */
const JOBS_PER_WORKER = 2;

/** The main thread might as well do the largest job itself, so only the others call for workers. */
export function sharedBytes(sizes: readonly number[]): number {
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  return sumOf(sizes, (size) => size) - largest;
}

/** How many workers to start beside the main thread, for so many bytes of transcripts. */
export function workerCountFor(
  bytes: number,
  settings: { jobs: number; max_memory_mb: number },
): number {
  const byMemory = Math.floor(settings.max_memory_mb / MEMORY_MB_PER_THREAD);
  const bySize = Math.floor(bytes / BYTES_PER_THREAD);
  const threadCount = Math.min(settings.jobs, byMemory, bySize);
  return Math.max(0, threadCount - 1);
}

function poolRunner<Job, Result>(pool: Piscina, shared: SharedSetup): Runner<Job, Result> {
  return async function* run(job) {
    const outcome = (await pool.run({ shared, job } satisfies JobMessage)) as Outcome<Result>;
    yield* resultsOf(outcome);
  };
}

/** Worker threads that are kept from one task to the next, since their code is then compiled. */
export class Threads {
  readonly #beforeWork: ((bytes: number) => void) | undefined;
  #pool: Piscina | undefined;

  constructor(beforeWork?: (bytes: number) => void) {
    this.#beforeWork = beforeWork;
  }

  /** Ends only when every thread has stopped working, also after a failure. */
  async share<Job, Result>(work: Work<Job, Result>): Promise<void> {
    this.#beforeWork?.(work.bytes);

    // Jobs wait here and not in the pool's queue, so that the main thread can take them too, and so
    // that no more are started while `onResult` is behind.
    const waiting = [...work.jobs];
    const failures: unknown[] = [];
    const takeJobs = async (run: Runner<Job, Result>, ownJobs: Job[] = []): Promise<void> => {
      try {
        while (failures.length === 0) {
          const job = ownJobs.shift() ?? waiting.shift();
          if (job === undefined) return;
          for await (const result of run(job)) await work.onResult(result);
        }
      } catch (error) {
        failures.push(error);
      }
    };

    const takers: Promise<void>[] = [];
    if (work.workerCount > 0) {
      const pool = await this.#poolOfAtLeast(work.workerCount);
      const runInPool = poolRunner<Job, Result>(pool, shareSetup(work.task, work.setup));
      const places = work.workerCount * JOBS_PER_WORKER;
      for (let place = 0; place < places; place++) takers.push(takeJobs(runInPool));
    }
    if (work.mainThread) takers.push(takeJobs(work.mainThread.run, [...work.mainThread.jobs]));
    await Promise.all(takers);

    if (failures.length === 0) return;
    await this.close();
    throw failures[0];
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.destroy();
  }

  /** A pool cannot be resized, so one that is too small is replaced. */
  async #poolOfAtLeast(workerCount: number): Promise<Piscina> {
    if (this.#pool && this.#pool.maxThreads >= workerCount) return this.#pool;
    await this.close();
    const { Piscina } = await import('piscina');
    this.#pool = new Piscina({
      filename: packagePaths.worker,
      minThreads: workerCount,
      maxThreads: workerCount,
      concurrentTasksPerWorker: JOBS_PER_WORKER,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    return this.#pool;
  }
}
