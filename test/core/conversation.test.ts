import { expect, test } from 'vitest';
import { assemble, mainStory, storyOf } from '../support/assemble.ts';
import { transcript } from '../support/transcript.ts';

const ls = { command: 'ls' };

test('a rewind abandons what it passes, and parallel calls abandon nothing', async () => {
  const session = transcript()
    .prompt('one')
    .parallel({ name: 'A', input: {}, result: 'a' }, { name: 'B', input: {}, result: 'b' });
  session.reply('done').prompt('wrong').reply('no').rewind().prompt('right');
  expect(await mainStory(session)).toEqual([
    ['one', 'A:success', 'B:success', 'done'],
    ['abandoned', 'wrong', 'no'],
    ['right'],
  ]);
});

test('a result that was written before its call is joined to it', async () => {
  const session = transcript().prompt('go').call('Bash', ls, 'a.txt');
  const [prompt, call, result] = session.lines;
  session.lines = [prompt, result, call];
  expect(await mainStory(session)).toEqual([['go', 'Bash:success']]);
});

test('a replay under new uuids is shown once, but words said twice are shown twice', async () => {
  const session = transcript().prompt('yes').call('Bash', ls, 'a.txt').reply('done');
  session.lines.push(...session.lines.map((line) => ({ ...line, uuid: `copy-${line.uuid}` })));
  session.prompt('yes');
  expect(await mainStory(session)).toEqual([['yes', 'Bash:success', 'done'], ['yes']]);
});

test("words typed with a refusal, or known only from the queue, are the user's", async () => {
  const session = transcript().prompt('go').refused('Bash', ls, 'use find');
  session
    .raw({
      type: 'queue-operation',
      operation: 'enqueue',
      content: 'and hurry',
      timestamp: session.now,
    })
    .reply('ok');
  expect(await mainStory(session)).toEqual([
    ['go', 'Bash:refused'],
    ['use find'],
    ['and hurry', 'ok'],
  ]);
});

test('a notification is a step during work, and opens a turn after the answer', async () => {
  const news = '<task-notification><status>completed</status></task-notification>';
  const session = transcript()
    .prompt('go')
    .call('Bash', ls, 'a')
    .user(news)
    .reply('done')
    .user(news)
    .reply('noted');
  expect(await mainStory(session)).toEqual([
    ['go', 'Bash:success', '(Task completed)', 'done'],
    ['(Task completed)', 'noted'],
  ]);
});

test('a tag that is only quoted stays part of the prompt', async () => {
  const text =
    'What does <system-reminder>x</system-reminder> or <command-name>y</command-name> mean?';
  expect(await mainStory(transcript().prompt(text))).toEqual([[text]]);
});

test('words between a reminder and a stray closing tag stay in the prompt', async () => {
  const text = 'Look:\n<system-reminder>x</system-reminder> and why this? </system-reminder>';
  expect(await mainStory(transcript().prompt(text))).toEqual([[text]]);
});

test('events have their own quiet forms', async () => {
  const session = transcript()
    .prompt('go')
    .reply('a')
    .set({ model: 'claude-opus-4-8' })
    .interrupt()
    .reply('b');
  session.attachment('hook_blocking_error', {
    hookName: 'Stop',
    blockingError: { blockingError: 'lint' },
  });
  session.attachment('diagnostics', {
    files: [{ uri: 'a.ts', diagnostics: [{ message: 'bad' }] }],
  });
  session
    .attachment('session_context', { email: 'private' })
    .system('away_summary', { content: 'recap' });
  session
    .raw({ type: 'permission-mode', permissionMode: 'plan' })
    .raw({ type: 'permission-mode', permissionMode: 'plan' });
  session.user('<teammate-message teammate_id="ana" summary="hi">Ready</teammate-message>');
  expect(await mainStory(session)).toEqual([
    [
      'go',
      'a',
      '(Interrupted by the user)',
      '(Model changed)',
      'b',
      '(Stop hook)',
      '(Diagnostics)',
      '(Recap)',
      '(Permission mode)',
    ],
    ['(Message from ana)'],
  ]);
});

test('an inline subagent is linked by its prompt, and a warm-up is hidden', async () => {
  const session = transcript().prompt('go').call('Task', { prompt: 'look around' }, 'found');
  session.set({ fields: { isSidechain: true } });
  session
    .prompt('Warmup', { parentUuid: null })
    .reply('ready')
    .prompt('look around', { parentUuid: null })
    .reply('found');
  const assembled = await assemble(session);
  const { threads, responses } = assembled.session;
  expect(threads.slice(1).map(storyOf)).toEqual([[['look around', 'found']]]);
  expect(threads[0].turns[0].items[0].subagentIds).toEqual([threads[1].id]);
  expect(responses).toHaveLength(3);
});

test('a subagent whose file is gone is rebuilt from progress lines', async () => {
  const session = transcript().prompt('go').call('Task', { prompt: 'look' }, 'found');
  for (const message of transcript('agent').prompt('look').reply('found').lines) {
    session.line('progress', {
      parentToolUseID: session.lastCall,
      data: { type: 'agent_progress', agentId: 'a1', message },
    });
  }
  const assembled = await assemble(session);
  const [, thread] = assembled.session.threads;
  expect(thread.subagent).toMatchObject({ rebuilt: true, startedBy: { threadId: 'main' } });
  expect(storyOf(thread)).toEqual([['look', 'found']]);
});

test('parents that loop or are missing cost nothing', async () => {
  const session = transcript()
    .prompt('a', { uuid: 'x', parentUuid: 'y' })
    .reply('b', { uuid: 'y', parentUuid: 'x' })
    .reply('c', { parentUuid: 'gone' });
  expect(await mainStory(session)).toEqual([['a', 'b', 'c']]);
});
