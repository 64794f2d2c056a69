import { statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { currentDatabase } from '../../src/base/cache-files.ts';
import { Store } from '../../src/catalog/store/store.ts';
import { dataPaths } from '../../src/config/locations.ts';
import { buildSite } from '../support/cli.ts';
import { listTree, writeTree } from '../support/files.ts';
import { expectSameAsCold, PINNED_CLOCK as env, withWork } from '../support/rebuild.ts';
import { decodedFiles, filesHolding, pagesOf } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const DAY = 86_400;
const PASSWORD = ['Zq8', 'vLm4', 'Tt92xw'].join('');
/** Entities fill a page with few bytes of transcript. */
const FILLER = 'a & b & c & '.repeat(4500);
const IMAGE = {
  type: 'image',
  source: { type: 'base64', media_type: 'image/gif', data: btoa('GIF89a reef') },
};
const survey = { description: 'Survey', prompt: 'Look around', background: true };
const todos = (status) => ({ todos: [{ content: 'Chart', status, activeForm: 'Charting' }] });

/** It has more than eight pages, runs over several weeks, and is large enough for a bookmark. */
function longSession() {
  const session = transcript('long').prompt('Chart the reef');
  session.call('TodoWrite', todos('pending'), 'ok');
  session.subagent(survey, (one) => one.reply('Looking.'));
  session.call('Read', { file_path: '/home/dev/project/reef.png' }, [IMAGE]);
  session.thinking('Where to begin?', { padding: 'x'.repeat(3_000_000) });
  for (let turn = 0; turn < 38; turn++) {
    withWork(session.wait(DAY / 2), turn === 12 ? PASSWORD : `bay${turn}`).reply(FILLER);
  }
  return session;
}

async function built() {
  const session = longSession();
  const source = claudeDir(session);
  const site = await buildSite(['--source', source], { env });
  const rebuild = (flags = []) => {
    writeTree(session.files(), source);
    return buildSite(['--source', source, ...flags], { ...site, env });
  };
  return { session, source, site, rebuild };
}

test('a new message leaves the closed pages and the earlier periods as they are', async () => {
  const { session, site, rebuild } = await built();
  const before = pagesOf(site.out);
  const closedPage = join(site.out, 'sessions', session.id, 'page-3.html');
  // A page that is rendered again is compared with its file, and would lose this.
  writeTree({ [`sessions/${session.id}/page-3.html`]: 'kept' }, site.out);
  withWork(session, 'narwhal');
  await rebuild();
  expect(statSync(closedPage).size).toBe('kept'.length);

  const after = pagesOf(site.out);
  const changed = (pattern) =>
    listTree(site.out).filter((path) => pattern.test(path) && after[path] !== before[path]);
  expect(listTree(site.out).filter((path) => /page-\d+\.html$/.test(path)).length).toBeGreaterThan(
    8,
  );
  expect(changed(/^sessions.*page-\d+\.html$/)).toHaveLength(2);
  expect(changed(/^costs/)).toHaveLength(3);

  await rebuild(['--force']);
  expect(statSync(closedPage).size).toBeGreaterThan(100_000);
});

test('a new message is read from the bookmark on, unless it rewinds', async () => {
  const { session, source, site, rebuild } = await built();
  const bookmarkedPrompt = () => {
    const store = new Store(currentDatabase(dataPaths(site.dataDir).cache, 'private'));
    const { promptId } = store.column(session.id, 'bookmark');
    store.close();
    return promptId;
  };
  const last = session.prompts.at(-1);
  expect(bookmarkedPrompt()).toBe(last);

  // A whole reading would place the bookmark at the new prompt.
  withWork(session, 'narwhal');
  await rebuild();
  expect(bookmarkedPrompt()).toBe(last);
  await expectSameAsCold(source, site);

  withWork(session.rewind(3), 'instead');
  await rebuild();
  expect(bookmarkedPrompt()).toBe(session.prompts.at(-1));
});

test('a secret that is learned late leaves the pages that were closed', async () => {
  const { session, source, site, rebuild } = await built();
  expect(filesHolding(decodedFiles(site.out), PASSWORD)).not.toEqual([]);
  session.prompt('Show the settings').call('Bash', { command: 'env' }, `DB_PASSWORD=${PASSWORD}`);
  await rebuild();
  expect(filesHolding(decodedFiles(site.out), PASSWORD)).toEqual([]);
  await expectSameAsCold(source, site);
});

test(
  'however a long session goes on, its site equals a cold build',
  { timeout: 600_000 },
  async () => {
    const { session, source, site, rebuild } = await built();
    const steps = [
      () => session.prompt('Fail').error('Bash', { command: 'make' }, 'Exit code 2\nno rule'),
      () => session.prompt('Done?').call('TodoWrite', todos('completed'), 'ok').reply('Yes.'),
      () => session.prompt('Ship').call('Bash', { command: 'git commit -m A' }, '[main a41f9c2] A'),
      () => withWork(session.rewind(9), 'instead'),
      () => withWork(session.wait(9 * DAY), 'later').reply(FILLER.repeat(4)),
      () => session.reply('Waiting.').agentFinished('Survey').reply('The survey is in.'),
      () =>
        session
          .prompt('Help')
          .subagent({ description: 'Help', prompt: 'Go' }, (one) => one.reply('Gone')),
      () => session.title('The reef', { custom: true }),
      () => session.prompt('More').reply('Full.').compact('So far').reply('On.'),
    ];
    const [order] = fc.sample(fc.shuffledSubarray(steps, { minLength: steps.length }), {
      seed: 1,
      numRuns: 1,
    });
    for (const [position, step] of order.entries()) {
      step();
      await rebuild();
      if (position % 2 === 0) await expectSameAsCold(source, site);
    }
  },
);
