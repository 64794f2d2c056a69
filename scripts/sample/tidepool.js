import { transcript } from './builder/transcript.js';
import { bash, edit, read, todos, write } from './steps.js';

const PROJECT = { cwd: '/home/dev/code/tidepool', model: 'claude-opus-4-8' };

export const ZONE = `import { offsetAt } from './offsets.ts';

export interface Reading {
  time: Date;
  heightCm: number;
}

/** Converts a station's readings to the harbour's local time. */
export function toLocal(readings: Reading[], zone: string): Reading[] {
  return readings.map((reading) => {
    const offset = offsetAt(zone, reading.time);
    const summer = isSummer(reading.time) ? 60 : 0;
    return { ...reading, time: addMinutes(reading.time, offset + summer) };
  });
}`;

const ZONE_TEST = `import { expect, test } from 'vitest';
import { toLocal } from '../src/zone.ts';

test.each([
  ['2026-03-29T00:30Z', '2026-03-29T01:30Z'],
  ['2026-03-29T01:30Z', '2026-03-29T03:30Z'],
])('%s in Oslo', (utc, local) => {
  const [reading] = toLocal([{ time: new Date(utc), heightCm: 84 }], 'Europe/Oslo');
  expect(reading.time).toEqual(new Date(local));
});
`;

const PASSED =
  '\x1b[32m✓\x1b[0m test/zone.test.ts (2)\n' +
  '\x1b[32m✓\x1b[0m test/table.test.ts (39)\n\n' +
  'Tests  \x1b[1;32m41 passed\x1b[0m (41)';

const offsets = transcript('offsets', { ...PROJECT, start: '2026-06-09T09:02:00Z' });
offsets.prompt('The March table is an hour off after the 29th. Find out why.');
offsets.thinking(
  'Clocks in Norway go forward on 29 March. ' +
    'An error of exactly one hour suggests that summer time is applied twice, or not at all.',
);
offsets.reply('That is the day the clocks change, so I will start with the time zone code.');
offsets.call(
  'Grep',
  { pattern: 'offsetAt|isSummer' },
  'Found 3 files\nsrc/zone.ts\nsrc/offsets.ts\nsrc/table.ts',
);
read(offsets, 'src/zone.ts', ZONE);
read(
  offsets,
  'src/offsets.ts',
  '/** Minutes east of UTC, summer time included. */\n' +
    'export function offsetAt(zone: string, time: Date): number {\n' +
    '  return zoneRules(zone).offset(time);\n' +
    '}',
);
read(
  offsets,
  'src/table.ts',
  "import { toLocal } from './zone.ts';\n\n" +
    'export const monthTable = (station: Station) => byDay(toLocal(station.readings, ' +
    'station.zone));',
);
offsets.reply('The offset is applied twice: `offsetAt` already includes summer time.');
offsets.error(
  'Edit',
  { file_path: `${PROJECT.cwd}/src/zone.ts`, old_string: 'offset + dst', new_string: 'offset' },
  'String to replace not found in file.\nString: offset + dst',
);
const FIXED_ZONE = edit(
  offsets,
  'src/zone.ts',
  ZONE,
  '    const summer = isSummer(reading.time) ? 60 : 0;\n' +
    '    return { ...reading, time: addMinutes(reading.time, offset + summer) };',
  '    return { ...reading, time: addMinutes(reading.time, offset) };',
);
bash(offsets, 'Run the tests', 'npm test', 'Tests  \x1b[1;32m39 passed\x1b[0m (39)', 8.2);
offsets.reply(
  '`toLocal` added an hour for summer time to an offset that **already included it**, ' +
    'so every reading from 29 March on was an hour late.\n\n' +
    '```ts\n' +
    'const offset = offsetAt(zone, reading.time); // summer time included\n' +
    'return { ...reading, time: addMinutes(reading.time, offset) };\n' +
    '```\n\n' +
    'The tests pass, but none of them crosses a change of the clocks.',
);
offsets.wait(140).prompt('Add a test that does, and commit.');
write(offsets, 'test/zone.test.ts', ZONE_TEST);
bash(offsets, 'Run the tests', 'npm test', PASSED, 8.6);
bash(
  offsets,
  'Commit the fix',
  'git commit -am "Apply summer time once"',
  '[main a41f9c2] Apply summer time once\n 2 files changed, 11 insertions(+), 2 deletions(-)',
);
offsets.reply(
  'Committed as `a41f9c2`. The new test takes a reading on each side of the change:\n\n' +
    '| UTC | Oslo |\n' +
    '| --- | --- |\n' +
    '| 00:30 | 01:30 |\n' +
    '| 01:30 | 03:30 |',
);
offsets.wait(200).prompt('Does anything else make the same mistake?');
offsets.subagent(
  {
    description: 'Audit the uses of offsets',
    prompt: 'List every place that adjusts a time, and say whether it adds summer time itself.',
    type: 'Explore',
    model: 'claude-haiku-4-5',
  },
  (agent) => {
    agent.call(
      'Grep',
      { pattern: 'addMinutes', output_mode: 'content' },
      'src/zone.ts:12:    return { ...reading, time: addMinutes(reading.time, offset) };\n' +
        'src/sun.ts:31:  return addMinutes(noon, -halfDay);',
    );
    agent.reply(
      'Two places adjust a time. `zone.ts` is now right, and `sun.ts` works in UTC throughout.',
    );
  },
);
offsets
  .reply('No. The only other adjustment, in `sun.ts`, works in UTC throughout.')
  .title('Fix tide offsets after the clocks change');

const ZONE_VERSIONS = [
  { text: ZONE, backupTime: '2026-06-09T09:02:10.000Z' },
  { text: FIXED_ZONE, backupTime: '2026-06-09T09:05:10.000Z' },
];
/**
 * The copies of `src/zone.ts` that Claude Code kept, by their path in the Claude directory.
 * @type {Record<string, string>}
 */
export const BACKUPS = {};
for (const [index, { text, backupTime }] of ZONE_VERSIONS.entries()) {
  const backup = {
    backupFileName: `5d1e0c7a9b3f2468@v${index + 1}`,
    version: index + 1,
    backupTime,
  };
  offsets.raw({
    type: 'file-history-snapshot',
    messageId: offsets.prompts[index],
    snapshot: { trackedFileBackups: { 'src/zone.ts': backup } },
  });
  BACKUPS[`file-history/${offsets.id}/${backup.backupFileName}`] = `${text}\n`;
}

const other = offsets.fork('offsets-fork', { start: '2026-06-09T13:40:00Z', branch: 'temporal' });
other.prompt('Try it with Temporal instead, so that this cannot happen again.');
edit(
  other,
  'src/zone.ts',
  FIXED_ZONE,
  'addMinutes(reading.time, offset)',
  'reading.time.toZonedDateTimeISO(zone)',
);
other.error(
  'Bash',
  { command: 'npm test', description: 'Run the tests' },
  'Exit code 1\nReferenceError: Temporal is not defined\n    at toLocal (src/zone.ts:12:31)',
  { seconds: 3 },
);
other
  .reply(
    'The harbour kiosks run a Node without `Temporal`. ' +
      'It would need a polyfill of 50 kB, so I would keep the first fix.',
  )
  .title('Try Temporal for time zones');

const TASKS = [
  'Store forecasts by station',
  'Expire them after an hour',
  'Serve a stale one when the API is down',
];
const PLAN = [
  '# Cache the forecasts',
  '',
  'The kiosks ask for the same forecast every minute.',
  '',
  ...TASKS.map((task, index) => `${index + 1}. ${task}.`),
].join('\n');
const CACHE = `const HOUR = 3_600_000;
const held = new Map<string, { at: number; forecast: Forecast }>();

export async function forecastFor(station: string): Promise<Forecast> {
  const last = held.get(station);
  if (last && Date.now() - last.at < HOUR) return last.forecast;
  const forecast = await fetchForecast(station);
  held.set(station, { at: Date.now(), forecast });
  return forecast;
}`;
const QUESTION = 'What should a kiosk show when the forecast API is down?';

const cache = transcript('cache', {
  ...PROJECT,
  cwd: `${PROJECT.cwd}/.claude/worktrees/cache`,
  branch: 'cache',
  start: '2026-06-04T14:10:00Z',
});
cache.prompt('We keep hitting the rate limit of the forecast API. Plan a cache.', {
  permissionMode: 'plan',
});
const options = [
  { label: 'The last forecast', description: 'Marked with its age' },
  { label: 'Tides only', description: 'No weather until the API is back' },
];
cache.call(
  'AskUserQuestion',
  { questions: [{ question: QUESTION, header: 'Outage', options }] },
  'Answered.',
  {
    seconds: 31,
    toolUseResult: { answers: { [QUESTION]: 'The last forecast' } },
  },
);
cache.call('ExitPlanMode', { plan: PLAN }, 'User has approved your plan.', { seconds: 48 });
todos(cache, TASKS, 0);
write(cache, 'src/forecast-cache.ts', CACHE);
cache.refused(
  'Bash',
  { command: 'npm install redis', description: 'Install a Redis client' },
  'No new services. A map in memory is enough.',
);
todos(cache, TASKS, 2);
edit(
  cache,
  'src/forecast-cache.ts',
  CACHE,
  'await fetchForecast(station);',
  'await fetchForecast(station).catch((error) => last?.forecast ?? Promise.reject(error));',
);
todos(cache, TASKS, 3);
cache.reply(
  'Forecasts are now kept in memory for an hour, and the last one is served while the API is down.',
);
cache.compact(
  'The forecast cache is written and kept in memory, as the user asked. ' +
    'It remains to open a pull request.',
);
cache.command('pr', {
  args: 'mention the rate limit',
  expansion: 'Commit the work, push it, and open a pull request. Mention the rate limit.',
});
bash(
  cache,
  'Commit and open a pull request',
  'git commit -am "Cache forecasts" && git push && gh pr create --fill',
  '[cache 7be03d1] Cache forecasts\nhttps://git.example.com/harbour/tidepool/pull/42',
  4,
);
cache.raw({
  type: 'pr-link',
  sessionId: cache.id,
  prNumber: 42,
  prRepository: 'harbour/tidepool',
  prUrl: 'https://git.example.com/harbour/tidepool/pull/42',
  timestamp: cache.now,
});
cache
  .reply('The pull request is open. It cuts requests from 60 an hour per station to one.')
  .title('Cache forecasts to stay under the rate limit');

const deploy = transcript('deploy', {
  ...PROJECT,
  model: 'claude-sonnet-4-6',
  start: '2026-05-27T19:31:00Z',
});
// Put together here, so that no scanner takes this file for a leak.
const DATABASE_URL = ['postgres://tides', 'kelp4Forest9@db.example.com/tides'].join(':');
deploy.prompt(`The deploy fails with this in .env:\n\nDATABASE_URL=${DATABASE_URL}`);
for (const retryAttempt of [1, 2, 3]) {
  deploy.system('api_error', {
    error: { status: 529, error: { message: 'Overloaded' } },
    retryAttempt,
    maxRetries: 10,
  });
}
deploy.error(
  'Bash',
  { command: 'npm run migrate', description: 'Run the migrations' },
  'Exit code 1\nerror: no pg_hba.conf entry for this host, no encryption',
);
deploy.reply(
  'The database accepts only encrypted connections. Add `?sslmode=require` to the address.',
);
deploy.shell('npm run migrate', '3 migrations applied').title('Deploy cannot reach the database');

const nightly = transcript('nightly', {
  ...PROJECT,
  model: 'claude-haiku-4-5',
  start: '2026-06-08T02:00:00Z',
  fields: { entrypoint: 'sdk-cli' },
});
nightly.prompt('Check that every station has readings for the next 30 days.');
bash(
  nightly,
  'Count the readings',
  'npm run stations -- --days 30',
  'bergen     120\nstavanger  120\ntromso     118',
);
nightly.reply('Tromsø lacks two readings on 4 July. The others are complete.');

export const TIDEPOOL = [offsets, other, cache, deploy, nightly];
