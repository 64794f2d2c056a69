import {
  type JobMessage,
  type SharedSetup,
  failureOf,
  type Outcome,
  type Runner,
  setupOf,
} from './base/thread-jobs.ts';
import type { PrepareSetup } from './catalog/prepare.ts';
import { siteExports } from './export/site-exports.ts';
import type { WriteSetup } from './site/build/jobs.ts';

// What each worker of `Threads` runs.

/** A job's type follows from its task, which the compiler cannot see across threads. */
type AnyRunner = Runner<never, unknown>;

let current: { setupId: string; run: AnyRunner } | undefined;
let lastJob: Promise<unknown> = Promise.resolve();

async function startTask(shared: SharedSetup): Promise<AnyRunner> {
  switch (shared.task) {
    case 'prepare': {
      const { preparer } = await import('./catalog/prepare.ts');
      return preparer(setupOf(shared) as PrepareSetup);
    }
    case 'write': {
      const { startWriting } = await import('./site/build/jobs.ts');
      return startWriting(setupOf(shared) as WriteSetup, siteExports);
    }
  }
}

async function runJob({ shared, job }: JobMessage): Promise<Outcome<unknown>> {
  try {
    if (current?.setupId !== shared.id) {
      current = { setupId: shared.id, run: await startTask(shared) };
    }
    const results: unknown[] = [];
    for await (const result of current.run(job as never)) results.push(result);
    return { results };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

/** The pool hands over the next job early. It waits its turn, or two sessions would be open. */
export default function runInTurn(message: JobMessage): Promise<Outcome<unknown>> {
  const outcome = lastJob.then(() => runJob(message));
  lastJob = outcome;
  return outcome;
}
