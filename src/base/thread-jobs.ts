import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { errorCode, errorMessage } from './errors.ts';

// What passes between `Threads` and `src/worker.ts`.

/** Does one job. Jobs and results are plain data, so that any thread can do it. */
export type Runner<Job, Result> = (job: Job) => AsyncIterable<Result>;

export type Task = 'prepare' | 'write';

/**
 * What all jobs of a task have in common. The pool may give any job to any worker, so this is sent
 * with each job. It can describe thousands of sessions, and lies in shared memory to avoid copies.
 */
export interface SharedSetup {
  id: string;
  task: Task;
  bytes: SharedArrayBuffer;
}

export interface JobMessage {
  shared: SharedSetup;
  job: unknown;
}

/** An error thrown between threads loses its `code`, which decides the hint and the exit code. */
interface Failure {
  message: string;
  stack?: string;
  code?: string;
}

export type Outcome<Result> = { results: Result[] } | { failure: Failure };

export function shareSetup(task: Task, setup: unknown): SharedSetup {
  const serialized = serialize(setup);
  const bytes = new SharedArrayBuffer(serialized.length);
  new Uint8Array(bytes).set(serialized);
  return { id: randomUUID(), task, bytes };
}

export function setupOf(shared: SharedSetup): unknown {
  return deserialize(new Uint8Array(shared.bytes));
}

export function failureOf(error: unknown): Failure {
  const stack = error instanceof Error ? error.stack : undefined;
  return { message: errorMessage(error), stack, code: errorCode(error) };
}

/** Throws the worker's error again, if the job failed. */
export function resultsOf<Result>(outcome: Outcome<Result>): Result[] {
  if ('failure' in outcome) throw Object.assign(new Error(), outcome.failure);
  return outcome.results;
}
