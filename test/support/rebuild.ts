import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { buildSite } from './cli.ts';
import { scratch } from './files.ts';
import { indexRecords, pagesOf } from './site.ts';

/** Sites can be compared only when they were built at the same time. */
export const PINNED_CLOCK = { SOURCE_DATE_EPOCH: '1772500000' };

/** Adds a turn that changes a file, and has enough output to need a side script. */
export function withWork(session, words) {
  return session
    .prompt(`Ask ${words}`)
    .call('Write', { file_path: '/home/dev/project/a.txt', content: words }, 'ok')
    .call('Bash', { command: 'cat log' }, `${words}\n`.repeat(200))
    .reply(`Answer ${words}`);
}

/** Compares a site with one that is built from its archive, with no cache, in an empty folder. */
export async function expectSameAsCold(source, site) {
  const dataDir = scratch();
  cpSync(join(site.dataDir, 'archive'), join(dataDir, 'archive'), { recursive: true });
  const cold = await buildSite(['--source', source, '--no-capture'], {
    dataDir,
    env: PINNED_CLOCK,
  });
  expect(indexRecords(cold.out)).not.toEqual([]);
  expect(pagesOf(site.out)).toEqual(pagesOf(cold.out));
  expect(indexRecords(site.out)).toEqual(indexRecords(cold.out));
}
