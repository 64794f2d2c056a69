import { expect, test } from 'vitest';
import { openSession } from '../../src/catalog/open-session.ts';
import { correctionsOf, failuresOf } from '../../src/insights/failures.ts';
import { assemble } from '../support/assemble.ts';
import { transcript } from '../support/transcript.ts';

const open = async (session) => openSession((await assemble(session)).session);
const PUSH = { command: 'git push' };

test("a subagent's failure has the user's request, and the brief apart from it", async () => {
  const session = transcript('brief').prompt('Mend the tides');
  session.subagent({ description: 'Look', prompt: 'Search zone.ts' }, (agent) =>
    agent.error('Bash', PUSH, 'Exit code 1\nNo').reply('It failed.'),
  );
  const [failure] = failuresOf(await open(session.prompt('Something else')));
  expect(failure).toMatchObject({ prompt: 'Mend the tides', brief: 'Search zone.ts' });
});

test.each([
  ['/theme', (session) => session.command('theme', { output: 'Dark' })],
  ['/model', (session) => session.command('model', { args: 'opus', output: 'Set' })],
  ['a plan', (session) => session.prompt('Implement the following plan:\n# Tides')],
])('%s is not what the user said on refusing', async (_name, add) => {
  const session = transcript('said').prompt('Go').refused('Bash', PUSH);
  const opened = await open(add(session).prompt('Branch first'));
  expect(correctionsOf(opened)[0].words).toBe('Branch first');
  expect(failuresOf(opened)[0].followUp.words).toBe('Branch first');
});

test("Claude Code's own feedback is not the user's", async () => {
  const own = 'The user wants to clarify these questions.\n    This means they may have more.';
  const session = transcript('own').prompt('Go').refused('AskUserQuestion', {}, own);
  expect(correctionsOf(await open(session.prompt('Why?')))[0].words).toBe('Why?');
});

test.each([
  ['2.0.5', 'please add the chart too', true],
  ['2.0.5', 'Wait, we need the icon as well', true],
  ['2.0.5', 'fatal: we cannot push', false],
  ['2.0.5', 'no pull requests found for branch "a"', false],
  ['2.0.5', 'Please log in first.', false],
  ['2.1.5', 'please add the chart too', false],
])('in %s, the error %j is a refusal: %s', async (version, text, isRefusal) => {
  const session = transcript('bare', { version }).prompt('Go').error('Bash', PUSH, text);
  const opened = await open(session);
  expect(correctionsOf(opened).map(({ words }) => words)).toEqual(isRefusal ? [text] : []);
  expect(failuresOf(opened)[0].cause === 'refused').toBe(isRefusal);
});
