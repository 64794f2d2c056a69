import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildSite } from '../support/cli.ts';
import { listTree } from '../support/files.ts';
import { conversations, everything, read, sessionFiles } from '../support/site.ts';

const CASES = join(import.meta.dirname, '../cases');
const names = readdirSync(CASES);
let site;

beforeAll(async () => {
  site = await buildSite(names.flatMap((name) => ['--source', join(CASES, name)]));
});

test.each(names)('%s', (name) => {
  const expected = JSON.parse(read(CASES, name, 'expect.json'));
  const files = listTree(join(CASES, name)).join();
  const listed = conversations(site.out).filter(({ id }) => files.includes(`${id}.jsonl`));
  const pages = listed.map(({ id }) => sessionFiles(site.out, id, '.html'));

  expect(listed).toHaveLength(expected.sessions);
  const shown = listed.map(({ id, project }) => project.path + sessionFiles(site.out, id)).join();
  for (const marker of expected.shows) expect(shown).toContain(marker);
  for (const marker of expected.hides ?? []) expect(pages.join()).not.toContain(marker);
  for (const marker of expected.once) {
    const bodies = pages.map((html) => html.match(/data-said=.*?<\/article>/gs)?.join() ?? '');
    expect(Math.max(...bodies.map((said) => said.split(marker).length - 1)), marker).toBe(1);
  }
  for (const [id, title] of Object.entries(expected.titles ?? {}))
    expect(listed.find((one) => one.id === id).title).toContain(title);
  for (const [kind, count] of Object.entries(expected.tokens ?? {}))
    expect(listed.reduce((sum, { tokens }) => sum + tokens[kind], 0)).toBe(count);
  for (const secret of expected.secrets ?? [])
    expect(everything(site.out).includes(secret), secret).toBe(false);
});

test("the receipt's counts add up, and name each odd record", () => {
  const { records, oddRecords } = site.receipt;
  expect(records.shown + records.hidden + records.unknown + records.damaged).toBe(records.read);
  expect(oddRecords).toHaveLength(records.unknown + records.damaged);
  expect(oddRecords).toContainEqual(
    expect.objectContaining({ kind: 'unknown', line: 7, reason: 'line of type harbour-beacon' }),
  );
});
