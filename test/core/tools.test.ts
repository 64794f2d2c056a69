import { expect, test } from 'vitest';
import { claudeCode } from '../../src/agents/claude-code/agent.ts';
import { parseTime } from '../../src/base/dates.ts';
import { withoutPause } from '../../src/base/steps.ts';
import { describeSession } from '../../src/catalog/open-session.ts';
import { createPricer } from '../../src/insights/cost.ts';
import { usageWindows } from '../../src/insights/windows.ts';
import { partText } from '../../src/session/part-text.ts';
import { resumeCommand } from '../../src/session/resume.ts';
import { categoryOf } from '../../src/session/tools/toolkit.ts';

function viewsOf(...calls) {
  const items = calls.map(([name, input, text = '', isError = false]) => ({
    kind: 'call',
    name,
    category: categoryOf(claudeCode.toolkit, name),
    input,
    outcome: isError ? 'error' : 'success',
    result: { text, isError, media: [] },
  }));
  const threads = [{ turns: [{ items }] }];
  const session = { agent: claudeCode, cwd: '/p/.claude/worktrees/w', threads };
  return items.map(withoutPause(describeSession(session)));
}

test.each([
  [
    ['Read', { file_path: '/p/.claude/worktrees/w/a.ts' }, '     7→let a\n     8→let b'],
    'Read a.ts',
    'code',
    'let a\nlet b',
  ],
  [['Read', { file_path: '/p/a.ts' }, '1\ta\n2\n3\t4\tb\n'], 'Read a.ts', 'code', 'a\n\n4\tb'],
  [
    ['Read', { file_path: '/p/a.ts' }, '1\ta\n9\tout of order'],
    'Read a.ts',
    'text',
    '9\tout of order',
  ],
  [
    ['Edit', { file_path: '/p/a.ts', old_string: 'a', new_string: 'b' }],
    'Edit a.ts',
    'diff',
    '-a\n+b',
  ],
  [
    ['MultiEdit', { file_path: '/p/a.ts', edits: '[{"old_string":"a","new_string":"b"}]' }],
    'MultiEdit a.ts',
    'diff',
    '-a\n+b',
  ],
  [['Write', { file_path: '/else/a.md', content: '# A' }], 'Write /else/a.md', 'code', '# A'],
  [['Glob', { pattern: '*.ts' }, '/p/a.ts\n/p/b.ts'], 'Glob *.ts', 'files', 'a.ts\nb.ts'],
  [
    ['WebSearch', { query: 'q' }, 'Links: [{"title":"T","url":"https://a.b"}]'],
    'WebSearch q',
    'links',
    'T https://a.b',
  ],
  [['TaskList', {}, '#1 [completed] Sweep'], 'TaskList 1 task', 'checklist', '[x] Sweep'],
  [
    ['BashOutput', { bash_id: 'b1' }, '<status>running</status>\n\n<stdout>\nup\n</stdout>'],
    'BashOutput b1',
    'terminal',
    'up',
  ],
  [
    [
      'AskUserQuestion',
      { questions: [{ question: 'Q?', options: [{ label: 'A, B' }, { label: 'C' }] }] },
      'Answered: "Q?"="A, B, mine". You can go on.',
    ],
    'Question Q?',
    'question',
    'Q?\n(x) A, B\n( ) C\nmine',
  ],
  [['AskUserQuestion', { question: 'Alone?' }], 'Question Alone?', 'question', 'Alone?'],
  [['mcp__db__run', { sql: 'x' }, 'ok'], 'db · run x', 'terminal', 'ok'],
])('%j', (call, row, kind, text) => {
  const [{ label, target, parts, generic }] = viewsOf(call);
  expect([`${label} ${target}`, parts.at(-1).kind, partText(parts.at(-1)), generic]).toEqual([
    row,
    kind,
    text,
    false,
  ]);
});

test('a failed edit is not applied, touches nothing and shows its error', () => {
  const [view] = viewsOf([
    'Edit',
    { file_path: '/p/a', old_string: 'a', new_string: 'b' },
    'Not found.\nmore',
    true,
  ]);
  expect(view).toMatchObject({
    errorLine: 'Not found.',
    files: [],
    parts: [{ applied: false }, { role: 'error' }],
  });
});

test('a to-do list appears once, and then as its changes', () => {
  const todos = (status) => [
    'TodoWrite',
    {
      todos: [
        { content: 'a', status },
        { content: 'b', status: 'pending' },
      ],
    },
  ];
  expect(
    viewsOf(todos('pending'), todos('completed')).map(({ parts }) => partText(parts[0])),
  ).toEqual(['[ ] a\n[ ] b', '[x] a']);
});

test('an unknown tool falls back to JSON', () => {
  expect(viewsOf(['Sonar', { depth: [1] }])[0]).toMatchObject({
    generic: true,
    parts: [{ language: 'json' }],
  });
});

test.each([
  [{ model: 'us.anthropic.claude-opus-4-1-20250805-v1:0' }, 15 + 75 + 18.75 + 1.5],
  [{ model: 'claude-opus-4-8[1m]', speed: 'fast' }, 2 * (5 + 25 + 6.25 + 0.5)],
  [{ model: 'claude-haiku-4-5', cacheCreation1h: 1e6, webSearches: 2 }, 1 + 5 + 2 + 0.1 + 0.02],
  [{ model: 'claude-haiku-5-5' }, 0.5 + 2.5 + 0.625 + 0.05],
  [{ model: 'house-model' }, 10],
  [{ model: 'claude-opus-4-9' }, undefined],
])('a million of each token on %j', (fields, usd) => {
  const tokens = { input: 1e6, output: 1e6, cacheCreation: 1e6, cacheRead: 1e6 };
  const priceOf = createPricer({
    'house-model': { input: 1, output: 2, cache_write_5m: 3, cache_write_1h: 0, cache_read: 4 },
  });
  const [{ costUsd, unpriced }] = priceOf({
    tokens,
    cacheCreation1h: 0,
    webSearches: 0,
    extras: [],
    ...fields,
  });
  expect([costUsd, unpriced]).toEqual([expect.closeTo(usd ?? 0), usd === undefined]);
});

test('a window lasts five hours from the hour, and tells the time to a limit', () => {
  const at = (time, until = time) => ({
    timestamp: `2026-03-02T${time}:00Z`,
    until: `2026-03-02T${until}:00Z`,
    costUsd: 1,
    tokens: { input: 1, output: 0, cacheCreation: 0, cacheRead: 0 },
  });
  const [first, second] = usageWindows([at('09:30'), at('10:20', '10:30'), at('14:00')], 5);
  expect(first).toMatchObject({
    start: '2026-03-02T09:00:00.000Z',
    costUsd: 2,
    usdPerHour: 2,
    minutesToLimit: 90,
  });
  expect(second.start).toBe('2026-03-02T14:00:00.000Z');
});

test('dates are read in the stated zone, even on the day that its clocks change', () => {
  const clock = { now: Date.parse('2026-04-08T00:00Z'), timeZone: 'Europe/Oslo' };
  const iso = (...args) => new Date(parseTime(args[0], clock, args[1])).toISOString();
  expect([iso('2026-03-29'), iso('2026-03-29', 'end'), iso('7d')]).toEqual([
    '2026-03-28T23:00:00.000Z',
    '2026-03-29T21:59:59.999Z',
    '2026-04-01T00:00:00.000Z',
  ]);
  expect(() => iso('2026-02-31')).toThrow('not a date');
});

test('a folder in the resume command cannot run anything', () => {
  const id = '0'.repeat(36);
  expect(resumeCommand({ resume: claudeCode.resume(id), cwd: "/a b/it's; $(x)" })).toBe(
    `cd '/a b/it'\\''s; $(x)' && claude --resume ${id}`,
  );
});
