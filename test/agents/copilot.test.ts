import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPricer } from '../../src/insights/cost.ts';
import { commandInHome } from '../support/agent-home.ts';
import { assemble, storyOf } from '../support/assemble.ts';
import { commandOn } from '../support/cli.ts';
import { writeTree } from '../support/files.ts';
import { filesHolding, linesOf, mangled } from '../support/json-lines.ts';
import { conversations, everything, sessionFiles } from '../support/site.ts';
import { viewsOf } from '../support/views.ts';

const ID = '9c2d41aa-0b6e-4f3a-8d17-52e0c7b9a4f1';
const CWD = '/home/marlo/code/tidepool';
const FOLDER = `.copilot/session-state/${ID}`;
const EVENTS = `${FOLDER}/events.jsonl`;
const MODEL = 'claude-sonnet-4-5';
const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64');

let count = 0;
function event(type, data = {}, agentId = undefined) {
  count += 1;
  const timestamp = new Date(Date.UTC(2026, 7, 5, 9, 0, count)).toISOString();
  return { type, data, id: `e${count}`, timestamp, agentId };
}

const START = event('session.start', { sessionId: ID, context: { cwd: CWD, branch: 'main' } });
const user = (content, more, agentId) => event('user.message', { content, ...more }, agentId);
const reply = (content, more, agentId) =>
  event('assistant.message', { content, model: MODEL, outputTokens: 10, ...more }, agentId);

function shutdown(inputTokens, outputTokens) {
  const usage = { inputTokens, outputTokens, cacheReadTokens: 20, cacheWriteTokens: 5 };
  return event('session.shutdown', { modelMetrics: { [MODEL]: { usage } } });
}

function call(name, input, ending, more = {}) {
  const toolCallId = `call${count}`;
  return [
    reply('', { toolRequests: [{ toolCallId, name, arguments: input, ...more }] }),
    event('tool.execution_start', { toolCallId, toolName: name, arguments: input }),
    event('tool.execution_complete', { toolCallId, success: !ending.error, ...ending }),
  ];
}

const gives = (content, more) => ({ result: { content, ...more } });
const file = (events) => linesOf([START, ...events]);
const readFiles = (files) => assemble({ id: ID, files: () => files });
const read = (events) => readFiles({ [EVENTS]: file(events) });

test('only typed words are prompts', async () => {
  const attachments = [
    { type: 'blob', assetId: 'a1' },
    { type: 'file', path: 'reef.md' },
  ];
  const { session, tally } = await read([
    event('system.message', { content: 'You are a terminal assistant.' }),
    event('session.binary_asset', { assetId: 'a1', data: PNG }),
    user('Chart the reef', { transformedContent: '<reminder/>Chart the reef', attachments }),
    user('How to chart', { source: 'skill-charts' }),
    user('', { isAutopilotContinuation: true }),
    event('abort', { reason: 'user_initiated' }),
    event('tool.user_requested', { toolCallId: 't', arguments: { command: 'ls' } }),
    event('tool.execution_complete', { toolCallId: 't', isUserRequested: true, ...gives('a.md') }),
    event('session.compaction_complete', { success: true, summaryContent: 'Reef charted.' }),
    event('session.hologram'),
  ]);
  const [main] = session.threads;
  expect(storyOf(main)).toEqual([
    ['Chart the reef', '(Context added)', '(Autopilot continued)', '(Interrupted by the user)'],
    ['! ls'],
    ['Reef charted.', '(Not understood)'],
  ]);
  expect(main.turns[0].opener).toMatchObject({
    media: [{ mediaType: 'image/png' }],
    context: [{ files: [{ path: 'reef.md' }] }],
  });
  expect(main.turns[1].opener.output).toBe('a.md');
  expect(tally).toMatchObject({ read: 11, unknown: 1 });
});

test('the summary of a finished task is the answer', async () => {
  const request = { toolCallId: 't', name: 'task_complete', arguments: { summary: 'Charted.' } };
  const { session } = await read([
    user('Chart the reef'),
    event('assistant.message', { content: '', toolRequests: [request] }),
    event('tool.execution_complete', { toolCallId: 't', success: true, ...gives('Charted.') }),
  ]);
  expect(storyOf(session.threads[0])).toEqual([
    ['Chart the reef', 'task_complete:success', 'Charted.'],
  ]);
});

test("a subagent's events have a thread of their own", async () => {
  const input = { prompt: 'Count buoys', agent_type: 'explore', description: 'Buoys' };
  const [request, start, end] = call('task', input, gives('Nine.'));
  const { session } = await read([
    user('How many?'),
    event('subagent.started', { toolCallId: start.data.toolCallId }, 'helper'),
    request,
    user('Count buoys', { source: `agent-${ID}` }, 'helper'),
    reply('Nine.', {}, 'helper'),
    end,
  ]);
  const [main, helper] = session.threads;
  expect(storyOf(main)).toEqual([['How many?', 'task:success']]);
  expect(storyOf(helper)).toEqual([['Count buoys', 'Nine.']]);
  expect(helper.turns[0].opener.via).toBe('agent');
  expect(helper.subagent).toMatchObject({ type: 'explore', startedBy: { threadId: 'main' } });
});

const PATCH = '*** Begin Patch\n*** Add File: a.md\n+ebb\n*** End Patch';
const DIFF = '--- a/a.md\n+++ b/a.md\n@@ -7,1 +7,1 @@\n-ebb\n+flow\n';
const CALLS = [
  [
    call('bash', { command: 'make' }, gives('no rule\n<shellId: 3 completed with exit code 2>')),
    { outcome: 'error', cause: 'exit-code', parts: [{}, { text: 'no rule', exitCode: 2 }] },
  ],
  [
    call('bash', { command: 'make' }, gives('built\n<exited with exit code 0>')),
    { outcome: 'success', parts: [{ text: 'make' }, { text: 'built' }] },
  ],
  [
    call('view', { path: `${CWD}/a.md` }, gives('4. ebb\n5. flow\n6. ')),
    { target: 'a.md', note: 'lines 4–5', parts: [{ text: 'ebb\nflow' }] },
  ],
  [
    call('view', { path: 'b.md' }, { error: { message: 'Path does not exist' } }),
    { cause: 'not-found' },
  ],
  [
    call('edit', { path: 'a.md', old_str: 'ebb' }, gives('Done', { detailedContent: DIFF })),
    { parts: [{ hunks: [{ oldStart: 7 }] }] },
  ],
  [
    call('str_replace_editor', { command: 'create', path: 'a.md', file_text: 'x' }, gives('Ok')),
    { files: [{ path: 'a.md', action: 'write' }] },
  ],
  [
    call(
      'view',
      { path: 'src' },
      { ...gives('a.md'), toolTelemetry: { properties: { viewType: 'directory' } } },
    ),
    { label: 'List', files: [] },
  ],
  [call('apply_patch', PATCH, gives('Added')), { files: [{ path: 'a.md', added: 1 }] }],
  [call('rg', { pattern: 'ebb' }, gives('./a.md')), { files: [{ path: 'a.md' }] }],
  [
    call('ask_user', { question: 'Which?', choices: ['North'] }, gives('User selected: North')),
    { parts: [{ options: [{ chosen: true }] }] },
  ],
  [
    call('sea-db-get', { id: 1 }, gives('x'), { mcpServerName: 'sea-db', mcpToolName: 'get' }),
    { label: 'sea-db · get' },
  ],
];

test.each(CALLS)('describes call %#', async (events, expected) => {
  const { session } = await read(events);
  expect(viewsOf(session)).toMatchObject([{ generic: false, ...expected }]);
});

test('the words typed in a refusal are a prompt', async () => {
  const [request, start, end] = call('bash', { command: 'rm x' }, { error: { message: 'No' } });
  const result = { kind: 'denied-interactively-by-user', feedback: 'Keep it' };
  const decision = event('permission.completed', { toolCallId: start.data.toolCallId, result });
  const { session } = await read([user('Tidy up'), request, start, decision, end]);
  expect(storyOf(session.threads[0])).toEqual([['Tidy up', 'bash:refused'], ['Keep it']]);
});

describe('usage', () => {
  const figures = async (events) => {
    const { session } = await read(events);
    const inOrder = session.responses.toSorted((a, b) => a.timestamp.localeCompare(b.timestamp));
    return inOrder.map(({ tokens }) => [tokens.input, tokens.output]);
  };

  test('is put with each exit as it grew, and with the messages after the last', async () => {
    const events = [reply('A'), shutdown(125, 10), reply('B'), shutdown(425, 23)];
    const empty = event('session.shutdown', { modelMetrics: {} });
    expect(await figures([...events, reply('C'), empty])).toEqual([
      [0, 10],
      [100, 0],
      [0, 10],
      [300, 3],
      [0, 10],
    ]);
  });

  test('is the last total when the count has restarted', async () => {
    expect(await figures([reply('A'), shutdown(925, 10), reply('B'), shutdown(125, 10)])).toEqual([
      [0, 0],
      [0, 10],
      [100, 0],
    ]);
  });

  test('is shown as a remainder where no turn has it', async () => {
    const events = [user('Chart'), reply('A'), shutdown(1_000_025, 10)];
    const { json } = commandOn(join(writeTree({ [EVENTS]: file(events) }), '.copilot'));
    const { turns, costUsd } = await json('stats');
    expect(turns).toMatchObject([
      { kind: 'turn', name: 'Chart', tokens: { input: 0, output: 10 } },
      { kind: 'totals', tokens: { input: 1_000_000, output: 0 } },
    ]);
    expect(turns[0].costUsd + turns[1].costUsd).toBeCloseTo(costUsd, 9);
  });

  test('is not priced as one long prompt', async () => {
    const { session } = await read([shutdown(1_000_025, 0)]);
    const [{ costUsd }] = createPricer({})(session.responses[0]);
    expect(costUsd).toBeCloseTo(3);
  });
});

describe('a home', () => {
  test('keeps what a rewind took out of a file, and outlives its deletion', async () => {
    const [request, start, end] = call('bash', { command: 'make' }, gives('all built'));
    const kept = [user('Chart the reef'), request, start];
    const { build, write, out, home, ok } = commandInHome({ [EVENTS]: file(kept) });
    await build();
    write({ [EVENTS]: file([...kept, end, user('Drain it'), reply('Dry.')]) });
    await build();
    write({
      [EVENTS]: file([...kept, end, user('Fill it')]),
      [`${FOLDER}/workspace.yaml`]: `id: ${ID}\nname: "Reef: a chart"\n`,
    });
    await build();
    rmSync(join(home, '.copilot'), { recursive: true });
    await build();

    expect(conversations(out)).toMatchObject([
      { id: ID, agent: 'copilot', title: 'Reef: a chart', cwd: CWD, toolCallCount: 1 },
    ]);
    expect(sessionFiles(out, ID)).toContain('all built');
    expect(sessionFiles(out, ID)).toContain(`copilot --resume=${ID}`);
    expect(await ok('export', ID, '-f', 'markdown')).toMatch(/(rewound|abandoned)[^]*Drain it/i);
  });

  test('is found by COPILOT_HOME, and gives up no secret', async () => {
    const logins = ['config.json', 'mcp-oauth-config/sea.json', 'mcp-secrets/sea.json'];
    const planted = file([user('quietlobster')]);
    const { build, out, dataDir, home } = commandInHome(
      {
        [`moved/session-state/${ID}.jsonl`]: file([user('Chart the reef')]),
        'moved/copilot-instructions.md': '# Mind the tide',
        'moved/mcp-config.json':
          '{ "mcpServers": { "sea": { "headers": { "X": "shyoctopus" } } } }',
        ...Object.fromEntries(logins.map((name) => [`moved/${name}`, planted])),
      },
      (folder) => ({ COPILOT_HOME: join(folder, 'moved') }),
    );
    await build();
    expect(conversations(out)).toMatchObject([{ id: ID, agent: 'copilot' }]);
    expect(everything(out)).toContain('Mind the tide');
    expect(everything(out)).not.toContain('shyoctopus');
    expect(everything(out)).not.toContain('quietlobster');
    expect(filesHolding('quietlobster', dataDir)).toEqual([]);

    for (const name of logins) {
      const { stderr } = await commandOn(join(home, 'moved', name)).run('list');
      expect(stderr).toContain('is never read');
    }
  });

  test.each(['', 'session-state', `session-state/${ID}`, `session-state/${ID}/events.jsonl`])(
    'is read from "%s" in a renamed copy',
    async (part) => {
      const copy = writeTree({ [EVENTS.replace('.copilot/', '')]: file([user('Chart it')]) });
      const listed = await commandOn(join(copy, part)).ok('list', '--json');
      expect(listed.match(/"agent": ?"[\w-]+"/g)).toEqual([expect.stringContaining('copilot')]);
      expect(listed).toContain(ID);
    },
  );
});

describe('for any session', () => {
  const options = { seed: 17, numRuns: 100 };

  test('each prompt of each copy shows once, and is abandoned only if it was rewound', async () => {
    // A number is a rewind that keeps so many turns. A copy is made after every step.
    const steps = fc.array(fc.oneof(fc.constant('say'), fc.nat(4)));
    const holds = async (chosen) => {
      const files = {};
      const said = [];
      let live = [];
      for (const [place, step] of ['say', ...chosen].entries()) {
        if (step === 'say') {
          const turn = [user(`word${place}x`), reply('Yes.')];
          said.push(turn);
          live.push(turn);
        } else {
          live = live.slice(0, step);
        }
        files[`${100 + place}/${EVENTS}`] = file([...live.flat(), event('session.resume')]);
      }
      const expected = said.map((turn) => [
        ...(live.includes(turn) ? [] : ['abandoned']),
        turn[0].data.content,
        'Yes.',
      ]);
      const { session } = await readFiles(files);
      expect(storyOf(session.threads[0])).toEqual(expected);
      expect(session.responses).toHaveLength(said.length);
    };
    await fc.assert(fc.asyncProperty(steps, holds), options);
  });

  test('mangled events stop nothing, and are all counted', async () => {
    const events = [user('Go'), ...CALLS.flatMap(([made]) => made), shutdown(125, 10)];
    const holds = async (choice, value) => {
      const changed = events.map((one) => mangled(one, choice, value));
      const { session, tally } = await read([...changed, user('Still here')]);
      expect(tally.read).toBe(events.length + 2);
      expect(storyOf(session.threads[0]).at(-1)).toEqual(['Still here']);
      expect(() => viewsOf(session)).not.toThrow();
    };
    await fc.assert(fc.asyncProperty(fc.nat(), fc.jsonValue(), holds), options);
  });
});
