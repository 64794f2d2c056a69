import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scanSource } from '../../src/archive/sources/scan.ts';
import { comparable } from '../../src/catalog/bookmark/place.ts';
import { readRedacted } from '../../src/catalog/bookmark/reading.ts';
import { readWhole, resumeReading } from '../../src/catalog/bookmark/resume.ts';
import { scratch, writeTree } from '../support/files.ts';
import { withWork } from '../support/rebuild.ts';
import { transcript } from '../support/transcript.ts';

const PASSWORD = ['Zq8', 'vLm4', 'Tt92xw'].join('');
const OTHER_PASSWORD = ['Hn3', 'kWp7', 'Rr15cd'].join('');
const policy = { enabled: true, patterns: [], words: [], allow: [] };
const survey = { description: 'Survey', prompt: 'Look around', background: true };
const preview = (name) =>
  `<persisted-output>\nFull output saved to: /x/${name}\n</persisted-output>`;

function queue(session, operation, content) {
  const { now: timestamp, id: sessionId } = session.wait(1);
  return session.raw({ type: 'queue-operation', operation, content, timestamp, sessionId });
}

/** Its closed turns have a secret, a subagent, and several things that were never finished. */
function longSession(options) {
  const session = transcript('long', options);
  withWork(session, OTHER_PASSWORD).title('The reef');
  session.prompt('Settings').call('Bash', { command: 'env' }, `DB_PASSWORD=${PASSWORD}`);
  session.subagent(survey, (one) => withWork(one, 'survey'));
  session.call('Bash', { command: 'sleep 99' }, undefined, { id: 'toolu_unanswered' });
  session.call('Bash', { command: 'cat saved' }, preview('saved.txt'));
  session.call('Bash', { command: 'cat late' }, preview('late.txt'));
  session.sideFiles.set('tool-results/saved.txt', 'All of it');
  queue(session, 'enqueue', 'Mind the tide').reply('Done.');
  for (const bay of ['north', 'south', 'east', 'west']) withWork(session, bay);
  return session;
}

const routineLine = (session) =>
  session.lines.find((line) => /Answer south/.test(JSON.stringify(line)));
const subagentOf = (session) => [...session.sideFiles.values()].find((file) => file.prompts);

/** Reads a session as it grows. Each reading is checked against one of the whole. */
async function follow(session) {
  const folder = scratch();
  const written = {};
  const taskFor = (changes) => {
    const files = Object.entries(session.files());
    const changed = files.filter(
      ([path, text]) => written[path] !== text || !existsSync(join(folder, path)),
    );
    writeTree(Object.fromEntries(changed), folder);
    Object.assign(written, Object.fromEntries(changed));
    const input = { id: session.id, files: scanSource(folder).files };
    return { input, policy, limits: { records: Infinity }, salt: 'one', ...changes };
  };

  let last = await readWhole(taskFor());
  return {
    folder,
    last: () => last,
    /** Tells whether the reading was resumed. */
    async readOn(changes) {
      const task = taskFor(changes);
      const { reading, bookmark } = last;
      const again = { ...task, plain: reading.plain };
      const resumed = bookmark && (await resumeReading(again, bookmark, () => reading));
      last = resumed ?? (await readWhole(again));
      expect(comparable(last.reading)).toEqual(comparable(await readRedacted(task)));
      return resumed !== undefined;
    },
  };
}

const GOING_ON = {
  'a new turn': (session) => withWork(session, 'narwhal'),
  'more of the last turn': (session) => session.call('Bash', { command: 'ls' }, 'a').reply('So.'),
  'a known secret': (session) => session.prompt(`Is it ${PASSWORD}?`).reply('Yes.'),
  'another model': (session) => session.set({ model: 'claude-opus-4-8' }).prompt('Hi').reply('Hi'),
  'another mode': (session) => session.prompt('Plan', { permissionMode: 'plan' }).reply('Yes.'),
  'a new title': (session) => session.title('The lagoon', { custom: true }),
  'a compaction': (session) => session.compact('So far').reply('On.'),
  'a new subagent': (session) =>
    session.subagent({ description: 'Help', prompt: session.now }, (one) => one.reply('Gone')),
  "a subagent's notification": (session) => session.agentFinished('Survey').reply('It is in.'),
  'a command': (session) => session.command('model', { output: 'Set' }),
  'a refusal': (session) => session.refused('Bash', { command: 'rm a' }, 'Leave it').reply('Yes.'),
  'a damaged line': (session) => session.raw('{"type":"user","mess'),
  'a rewind within the open turns': (session) => withWork(withWork(session, 'a').rewind(), 'b'),
};

const REACHING_BACK = {
  'a rewind': (session) => withWork(session.rewind(3), 'instead'),
  'a rewind that nothing follows': (session) =>
    session.raw({ type: 'last-prompt', rewound: true, leafUuid: routineLine(session).uuid }),
  'a fresh start': (session) => session.prompt('Again', { parentUuid: null }).reply('Yes.'),
  'a new secret': (session) => session.call('Bash', { command: 'env' }, `TOKEN=${OTHER_PASSWORD}`),
  'a late result': (session) =>
    session.user([{ type: 'tool_result', tool_use_id: 'toolu_unanswered', content: 'Awake' }]),
  'a queued prompt that is delivered': (session) => session.prompt('Mind the tide'),
  'a queued prompt that is taken back': (session) => queue(session, 'popAll', 'Mind the tide'),
  'a copy of a record': (session) => session.raw(routineLine(session)),
  'a copy under a new id': (session) =>
    session.raw({ ...routineLine(session), uuid: session.nextId(''), parentUuid: session.last }),
  'more from a subagent that had ended': (session) => subagentOf(session).reply('Also this.'),
  'a saved output that turns up': (session) => session.sideFiles.set('tool-results/late.txt', 'Hi'),
  'a saved output that changes': (session) =>
    session.sideFiles.set('tool-results/saved.txt', session.now),
  'a rewritten line': (session) => {
    routineLine(session).message.content[0].text += ' and more';
  },
};

describe('reading resumes at the bookmark', () => {
  test.each(Object.entries(GOING_ON))('after %s', async (_, step) => {
    const session = longSession();
    const reader = await follow(session);
    step(session);
    expect(await reader.readOn()).toBe(true);
  });

  test('and the bookmark moves on as the session grows', async () => {
    const session = longSession();
    const reader = await follow(session);
    for (const bay of ['one', 'two', 'three']) {
      withWork(session, bay);
      expect(await reader.readOn()).toBe(true);
      expect(reader.last().bookmark.promptId).toBe(session.prompts.at(-1));
    }
  });
});

describe('a session is read whole', () => {
  test.each(Object.entries(REACHING_BACK))('after %s', async (_, step) => {
    const session = longSession();
    const reader = await follow(session);
    expect(reader.last().bookmark).toBeDefined();
    step(session);
    expect(await reader.readOn()).toBe(false);
  });

  test('after an upload', async () => {
    const session = longSession();
    const reader = await follow(session);
    writeTree({ [`uploads/${session.id}/chart.txt`]: 'Depths' }, reader.folder);
    expect(await reader.readOn()).toBe(false);
  });

  test('under another policy, and past the limit on records', async () => {
    const session = longSession();
    const reader = await follow(session);
    expect(await reader.readOn({ policy: { ...policy, words: ['south'] }, salt: 'two' })).toBe(
      false,
    );
    expect(await reader.readOn()).toBe(false);
    expect(await reader.readOn({ limits: { records: session.lines.length - 1 } })).toBe(false);
  });
});

test('a bookmark holds nothing that was said', async () => {
  const reader = await follow(longSession());
  const { bookmark, reading } = reader.last();
  expect(reading.removals).not.toEqual([]);
  expect(bookmark.skippedTally.read).toBeGreaterThan(20);
  expect(JSON.stringify(bookmark)).not.toMatch(new RegExp(`${PASSWORD}|south|reef|tide`));
});

/** Appends an earlier record again, with some of its ids and its time made new. */
function echo(session, [position, other, ...renews]) {
  const records = session.lines.filter((line) => line.uuid);
  const record = structuredClone(records[position % records.length]);
  const [id, parent, time, response, follows] = renews;
  if (id) record.uuid = session.nextId('');
  record.parentUuid = parent ? session.last : records[other % records.length].uuid;
  if (time) record.timestamp = session.wait(1).now;
  if (response && record.message?.id) record.message.id = session.nextId('msg_01', 22);
  if (follows) session.last = record.uuid;
  session.raw(record);
}

test('however a session goes on, a resumed reading equals a whole one', async () => {
  const named = (steps) => fc.constantFrom(...Object.keys(steps));
  const mostly = fc.nat(3).map(Boolean);
  const step = fc.oneof(
    { weight: 4, arbitrary: named(GOING_ON) },
    { weight: 1, arbitrary: named(REACHING_BACK) },
    { weight: 2, arbitrary: fc.tuple(fc.nat(), fc.nat(), mostly, mostly, mostly, mostly, mostly) },
  );
  const steps = { ...GOING_ON, ...REACHING_BACK };
  let resumedCount = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 6 }), async (chosen) => {
    const session = longSession();
    const reader = await follow(session);
    for (const one of chosen) {
      if (Array.isArray(one)) echo(session, one);
      else steps[one](session);
      if (await reader.readOn()) resumedCount += 1;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 20 });
  expect(resumedCount).toBeGreaterThan(25);
}, 600_000);
