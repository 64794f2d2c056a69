import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import type { Order, Runner } from './base/threads.ts';
import { siteExports } from './export/site-exports.ts';

// The other end of `Threads`. Each task's module is loaded when it is first asked for.

type Start = (setup: never) => Runner<never, unknown> | Promise<Runner<never, unknown>>;

const TASKS: Record<Extract<Order, { task: string }>['task'], () => Promise<Start>> = {
  prepare: async () => (await import('./catalog/prepare.ts')).preparer,
  async write() {
    const { startWriting } = await import('./site/build/jobs.ts');
    return (setup) => startWriting(setup, siteExports);
  },
};

async function obey(port: MessagePort): Promise<void> {
  let run: Runner<never, unknown> | undefined;
  for await (const [order] of on(port, 'message') as AsyncIterable<[Order]>) {
    if ('task' in order) run = await (await TASKS[order.task]())(order.setup as never);
    else {
      for await (const result of run?.(order.job as never) ?? []) port.postMessage(result);
      port.postMessage(undefined);
    }
  }
}

if (!parentPort) throw new Error('This module runs only as a worker thread.');
// An error ends this thread, and so reaches the other.
void obey(parentPort);
