import { expect, test } from 'vitest';
import { openSession } from '../../src/catalog/open-session.ts';
import { failuresOf } from '../../src/insights/failures.ts';
import { assemble } from '../support/assemble.ts';
import { transcript } from '../support/transcript.ts';

const CD = 'cd /home/marlo/code/a-rather-long-name/packages/core';

async function followUpOf(session) {
  const [failure] = failuresOf(openSession((await assemble(session)).session));
  return failure.followUp.kind;
}

const failing = (name, input) => transcript('retry').prompt('Go').error(name, input, 'It broke');

test.each([
  ['npm test', 'npm test', 'retry-worked'],
  ['npm test 2>&1 | tail -5', `${CD} && CI=1 npm test`, 'retry-worked'],
  ['go test ./tides -run Table', 'go test ./tides -run Table -count=1', 'retry-worked'],
  [`${CD} && npm run check`, `${CD} && grep -rn tide src`, 'other-approach'],
  [`${CD}\nsed -n 1,9p a.go`, `${CD}\nrg tide`, 'other-approach'],
  ['bun tides eval run a.yaml', 'bun tides eval run --help', 'other-approach'],
  ['git push', 'git push -u origin tides', 'retry-worked'],
  ['pytest test/test_a.py -v', 'pytest test_a.py -v', 'retry-worked'],
  ['npm run lint', 'npm run test', 'other-approach'],
  ['mix test test/a.exs', 'mix test test/b.exs', 'other-approach'],
  [`(${CD} && make)`, `(${CD} && ls)`, 'other-approach'],
  ['git push', 'git status', 'other-approach'],
])('after %j fails, %j is %s', async (first, second, kind) => {
  const session = failing('Bash', { command: first }).call('Bash', { command: second }, 'Fine');
  expect(await followUpOf(session)).toBe(kind);
});

test('an edit is retried by any tool that edits the same file', async () => {
  const change = { old_string: 'a', new_string: 'b' };
  const session = failing('Edit', { file_path: '/w/a.ts', ...change });
  session.call('MultiEdit', { file_path: '/w/a.ts', edits: [change] }, 'Done');
  expect(await followUpOf(session)).toBe('retry-worked');
});

test('a retry with no result is not said to have failed', async () => {
  const session = failing('Bash', { command: 'make' }).call('Bash', { command: 'make' });
  expect(await followUpOf(session)).toBe('retry-unknown');
});
