import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commandOn } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { startTui } from '../support/tui.ts';

const test = testWith('tmux');
const soundings = Array.from({ length: 200 }, (_, index) => `sounding ${index + 1}`);

function voyages() {
  const log = soundings.with(149, 'a narwhal surfaced').join('\n');
  const reef = transcript('reef', { cwd: '/home/dev/reef' })
    .prompt('Chart the reef')
    .reply('Charted.')
    .prompt('Read the log')
    .call('Bash', { command: 'cat log' }, log)
    .reply('Nothing odd.')
    .prompt('Ask the lookout')
    .subagent({ description: 'Keep watch', prompt: 'Look around' }, (agent) =>
      agent.call('Bash', { command: 'look' }, 'two narwhals astern').reply('All quiet.'),
    )
    .reply('Done.');
  const buoys = transcript('buoys', { cwd: '/home/dev/buoys', start: '2026-04-01T09:00:00Z' })
    .prompt('Count the buoys')
    .error('Bash', { command: 'count' }, 'no such command')
    .reply('There are nine.');
  return claudeDir(reef, buoys);
}

test('a search leads to the line of a hit, in a folded output or a subagent', async () => {
  const source = voyages();
  const { after, screen } = startTui(140, { source });
  await after([], /There are nine/);
  // Another project is chosen, and the word is misspelt.
  await after(['h', 'j'], /▸Projects/);
  await after(['S', 'narwahl', 'Enter'], /2 hits for[^]*in place of “narwahl”/);

  const hits = await commandOn(source).json('search', '--loose', 'narwahl');
  const shownTurns = [...screen().matchAll(/· turn (\d)/g)].map(([, turn]) => Number(turn));
  expect(shownTurns).toEqual(hits.map(({ turn }) => turn));

  const places = {
    2: /▸Chart the reef +turn 2 of 3[^]*sounding 149.*\n.*a narwhal surfaced/,
    3: /▸Keep watch[^]*two narwhals astern/,
  };
  await after(['Enter'], places[shownTurns[0]]);
  await after([']'], places[shownTurns[1]]);
  await after([']'], /No further hit/);
  await after(['H'], /2 hits for/);
  await after(['q', 'd', '2026-03-20', 'Enter', 'S', 'narwhal', 'Enter'], /0 hits for.*\[since/);
  await after(['S', '!!', 'Enter'], /nothing to search for/);
});

test('a hit in a note opens the note', async () => {
  const { after } = startTui(80, { height: 24 });
  await after([], /Try Temporal/);
  await after(['S', '"counts it twice"', 'Enter'], /1 hit for[^]*· note/);
  await after(['Enter'], /^▸Where should summer time[^]*back to the hits/);
});

test('turns and lines are numbered, and can be gone to', async () => {
  const { after } = startTui(80, { source: voyages(), height: 24 });
  await after([], /Chart the reef/);
  await after(['j', ':', '2', 'Enter'], /turn 2 of 3\n ── Turn 2 ─+\n ▌ Read the log/);
  await after(['o', 'j', 'j', ':', 'L150', 'Enter'], / 150 a narwhal surfaced/);
  await after(['L'], /│ a narwhal surfaced/);
  await after([':', 'L999', 'Enter'], /has no line 999/);
  await after([':', '4', 'Enter'], /no turn 4\. The last is 3/);
  await after([':', 'x', 'Enter'], /Type a turn/);
});

test("a diff has the changed file's line numbers", async () => {
  const input = { file_path: '/home/dev/project/a.txt', old_string: 'ebb', new_string: 'flood' };
  const structuredPatch = [
    { oldStart: 40, newStart: 40, oldLines: 2, newLines: 2, lines: [' tide', '-ebb', '+flood'] },
    { oldStart: 90, newStart: 90, oldLines: 1, newLines: 1, lines: ['-ebb', '+flood'] },
  ];
  const toolUseResult = { filePath: input.file_path, structuredPatch };
  const session = transcript('edit').prompt('Turn it').call('Edit', input, 'Ok', { toolUseResult });
  const { after } = startTui(140, { source: claudeDir(session.reply('Turned.')) });
  await after([], /Turned/);
  await after(['o', 'L'], /40 {2}tide\n.*│ {6}-ebb\n.* 41 \+flood\n.*\n.*\n.* 90 \+flood/);
});

test('the filter panel narrows, and its presets outlast the program', async () => {
  const options = { source: voyages(), dataDir: scratch(), height: 24 };
  const file = join(options.dataDir, 'presets.json');
  const down = (count) => Array(count).fill('j');
  const first = startTui(80, options);
  await first.after([], /Chart the reef/);
  await first.after(['F', 'Enter', 'soon', 'Enter'], /2 sessions[^]*not a date/);
  await first.after(['Escape'], /^(?![^]*soon)/);
  await first.after([...down(2), 'Enter', 'reef, buoys', 'Enter'], /Project +reef, buoys/);
  await first.after([...down(7), 'Enter'], /1 session\n[^]*Errors +yes/);
  await first.after(['j', 'Enter', 'lots', 'Enter'], /Write a whole number/);
  await first.after(['Escape'], /^(?![^]*lots)/);
  await first.after(['s', 'broken', 'Enter'], /Preset: broken +\[project reef, buoys\] \[errors\]/);
  await first.after(['X'], /2 sessions/);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual([
    { name: 'broken', filter: { project: ['reef', 'buoys'], errors: true } },
  ]);

  const second = startTui(140, options);
  await second.after([], /2 All projects/);
  await second.after(['p', 'Enter'], /1 All projects[^]*\[errors\]/);
  await second.after(['F', 'End', 'x'], /Delete “broken”/);
  await second.after(['Enter'], /^(?![^]*broken)/);
  await second.after(['q', 'p'], /There are no presets/);

  writeTree({ 'presets.json': '[{' }, options.dataDir);
  await second.after(['F', 's', 'new', 'Enter'], /presets cannot be read/);
  expect(readFileSync(file, 'utf8')).toBe('[{');
});
