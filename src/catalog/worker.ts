import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { SessionInput } from '../model/input.ts';
import type { Policy } from '../redact/policy.ts';
import { prepareSession } from './prepare.ts';

if (!parentPort) throw new Error('This module runs only as a worker thread.');

for await (const [session] of on(parentPort, 'message') as AsyncIterable<[SessionInput]>) {
  parentPort.postMessage(await prepareSession(session, workerData as Policy));
}
