import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Threads, workerCountFor } from '../../src/base/threads.ts';
import { writeTree } from '../support/files.ts';

test.each([
  ['small work', 23_000_000, { jobs: 8, max_memory_mb: 4000 }, 0],
  ['the size', 36_000_000, { jobs: 8, max_memory_mb: 4000 }, 2],
  ['the cores', 900_000_000, { jobs: 2, max_memory_mb: 4000 }, 1],
  ['the memory', 900_000_000, { jobs: 8, max_memory_mb: 1024 }, 3],
])('the number of workers is limited by %s', (_limit, bytes, settings, expected) => {
  expect(workerCountFor(bytes, settings)).toBe(expected);
});

/** Work that fails in a worker, because the store's folder would have to be inside a file. */
function failingWork() {
  const path = join(writeTree({ file: '' }), 'file', 'cache', 'private.db');
  return { task: 'prepare', setup: { path }, jobs: [{}], bytes: 0, workerCount: 1, onResult() {} };
}

function newThreads() {
  const threads = new Threads();
  onTestFinished(() => threads.close());
  return threads;
}

test("a worker's error keeps its message and its code", async () => {
  await expect(newThreads().share(failingWork())).rejects.toMatchObject({
    code: 'ENOTDIR',
    message: expect.stringContaining('not a directory'),
  });
});

test('a failure is reported once the job under way has ended, and no other starts', async () => {
  const events = [];
  async function* run(job) {
    events.push('start');
    await sleep(20);
    yield job;
  }
  // The main thread has enough of its own to last for two minutes.
  const jobs = Array.from({ length: 6000 }, () => 'own');
  const work = { ...failingWork(), mainThread: { run, jobs }, onResult: () => events.push('end') };
  await expect(newThreads().share(work)).rejects.toThrow('not a directory');

  const atFailure = [...events];
  await sleep(100);
  expect(events).toEqual(atFailure);
  expect(events.at(-1)).toBe('end');
  expect(events.length).toBeLessThan(2 * jobs.length);
});

test('the main thread does its own jobs before the shared ones', async () => {
  const results = [];
  async function* run(job) {
    yield job;
  }
  await newThreads().share({
    jobs: ['shared'],
    workerCount: 0,
    mainThread: { run, jobs: ['own'] },
    onResult: (result) => results.push(result),
  });
  expect(results).toEqual(['own', 'shared']);
});
