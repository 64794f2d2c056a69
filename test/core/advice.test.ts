import { expect, test } from 'vitest';
import { openSession } from '../../src/catalog/open-session.ts';
import { weigh } from '../../src/insights/advice/weigh.ts';
import { insightsOf } from '../../src/insights/session-insights.ts';
import { assemble } from '../support/assemble.ts';
import { transcript } from '../support/transcript.ts';

const PATHS = Array.from({ length: 9 }, (_, index) => `src/tide-${index}.ts`).join(' ');

/** The advice from one session for each value, which `add` writes after a first answer. */
async function adviceOf(values, add) {
  const observations = [];
  for (const [index, value] of values.entries()) {
    const written = transcript(`session-${index}`).prompt(`Task ${index}`).reply('Done.');
    const { session } = await assemble(add(written, value));
    observations.push(...insightsOf(openSession(session)).observations);
  }
  return weigh(observations);
}

test.each([
  [['No, use pnpm'], ['correction 1']],
  [["don't touch the lockfile"], ['correction 1']],
  [['No, use pnpm', 'Always use pnpm, not npm.'], ['repeated 2']],
  [['Run the linter before committing', 'please run the linter before you commit'], ['repeated 2']],
  [
    ['Always use tabs', 'Never use tabs'],
    ['correction 1', 'correction 1'],
  ],
  [['Always fails on my machine', 'no, use the second one', 'Use 42 instead of 41'], []],
  [['commit and push', 'commit and push', 'commit and push'], []],
  [['Never mind!', "don't do that", 'no', "Don't commit yet", 'Use pnpm?'], []],
  [['See:\n```\nnever call this twice\n```', "we don't have a cache"], []],
])('%j gives %j', async (prompts, expected) => {
  const advice = await adviceOf(prompts, (session, text) => session.prompt(text).reply('Yes.'));
  expect(advice.map(({ kind, count }) => `${kind} ${count}`)).toEqual(expected);
});

test.each([
  ['git add . && git push', 'git push -u origin a 2>&1', 'git push -u origin a'],
  ['python tides.py', 'python3 tides.py', 'python3 tides.py'],
  ['pytest', 'uv run pytest | tail', 'uv run pytest'],
  ['npm test', 'cd web && npm test', 'cd web && npm test'],
  ['make', 'CC=clang make', 'CC=clang make'],
  [`git add ${PATHS} out/a.css`, `git add ${PATHS}`, 'git add …'],
  ['npm test', 'npm test', undefined],
  ['npm test', 'npm test -- --grep other', undefined],
  ['npm test', 'npm test || true', undefined],
  ['npm run lint', 'npm run test', undefined],
  ['cd web && npm test', 'cd web && ls', undefined],
])('after %j fails twice, %j counts as %j', async (failed, later, worked) => {
  const add = (session) =>
    session
      .error('Bash', { command: failed }, 'Exit code 1\nfatal: something is missing')
      .call('Bash', { command: later }, 'Fine');
  expect((await adviceOf([1, 2], add))[0]?.worked.command).toBe(worked);
  expect(await adviceOf([1], add)).toEqual([]);
});

test('a command is advice once it has been refused in two sessions', async () => {
  const add = (session, command) => session.refused('Bash', { command }, 'Not from here');
  const commands = ['git push', 'git add . && git push origin main', 'rm -r out'];
  expect(await adviceOf(commands, add)).toMatchObject([
    { kind: 'refused', text: 'git push', count: 2, sessions: 2, detail: 'Not from here' },
  ]);
});
