import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { timeVisits } from './bench/browser.js';
import { writeLongSession, writeSynthetic } from './bench/synthetic.js';
import { ensureCompiled, LIB, ROOT } from './compile/stamp.js';

// npm run bench -- [FOLDER] [--quick] [--unit FOLDER] [--parse] [--chromium PATH]. docs/performance.md explains them.

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean' },
    unit: { type: 'string' },
    parse: { type: 'boolean' },
    chromium: { type: 'string' },
  },
});
await ensureCompiled();
const scratch = mkdtempSync(join(tmpdir(), 'scrollback-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const [source, site] = [join(scratch, 'claude'), join(scratch, 'site')];
if (positionals[0])
  cpSync(join(positionals[0], 'projects'), join(source, 'projects'), { recursive: true });
else writeSynthetic(source);

/** @typedef {{ seconds: number, unit?: number, peakMb?: number, indexerMb?: number }} Measured */

/** @param {string[]} args @returns {Measured} */
function measure(args) {
  const started = performance.now();
  const reporter = ['--require', join(ROOT, 'scripts/bench/peak.cjs')];
  const { status, stderr } = spawnSync(process.execPath, [...reporter, ...args], {
    env: { ...process.env, XDG_CONFIG_HOME: scratch },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  const [peakMb, indexerMb] =
    /peak (\d+) (\d+)\n$/
      .exec(stderr)
      ?.slice(1)
      .map((kb) => Number(kb) / 1024) ?? [];
  return { seconds, peakMb, indexerMb };
}

const baseline = () => measure([join(ROOT, 'scripts/bench/baseline.js'), flags.unit ?? source]);

/** @param {Measured[]} runs @returns {number} */
const totalSeconds = (runs) => runs.reduce((sum, { seconds }) => sum + seconds, 0);

/**
 * The middle one of `count` runs, or of as many as begin within a minute. A shared machine's speed drifts, so F is taken
 * again before and after each.
 * @param {() => Measured} run @returns {Measured}
 */
function median(run, count = 5) {
  const units = [baseline()];
  /** @type {Measured[]} */
  const runs = [];
  while (runs.length < count && totalSeconds(runs) < 60) {
    runs.push(run());
    units.push(baseline());
  }
  const middle = runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1];
  return { seconds: NaN, ...middle, unit: totalSeconds(units) / units.length };
}

/** @param {...string} args */
const scrollback = (...args) =>
  measure([join(LIB, 'cli.js'), ...args, '--source', source, '--data-dir', join(scratch, 'data')]);

/** @param {...string} args */
const build = (...args) => scrollback('build', '--out', site, ...args);

/** @param {...string} args */
function coldBuild(...args) {
  for (const folder of [site, join(scratch, 'data')])
    rmSync(folder, { recursive: true, force: true });
  return build(...args);
}

/** @param {string} folder @returns {{ path: string, size: number }[]} The largest first. */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => ({
      path: join(parentPath, name),
      size: statSync(join(parentPath, name)).size,
    }))
    .sort((a, b) => b.size - a.size);

/** @param {string} folder @returns {string} */
const megabytesIn = (folder) =>
  (filesIn(folder).reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(0);

const machine = `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`;
console.log(`${megabytesIn(source)} MB of input. ${machine}.\n`);
console.log(
  '| Work | Seconds | F then | In F | Peak MB | Indexer MB |\n| --- | --: | --: | --: | --: | --: |',
);

/** @param {string} work @param {Measured} result */
function report(work, { seconds, unit, peakMb, indexerMb }) {
  const times = [seconds, unit, unit && seconds / unit].map((figure) => figure?.toFixed(2));
  const memory = [peakMb, indexerMb].map((mb) => (mb ? mb.toFixed(0) : ''));
  console.log(`| ${[work, ...times, ...memory].join(' | ')} |`);
}

let appended = 0;
/** @param {string | undefined} path */
function buildAfterMessage(path = '') {
  const message = {
    type: 'user',
    uuid: `bench-${++appended}`,
    message: { content: 'One more thing' },
  };
  appendFileSync(path, `\n${JSON.stringify(message)}\n`);
  return build();
}

const sessions = filesIn(source).filter(({ path }) => /[\\/][\da-f-]{36}\.jsonl$/.test(path));

if (!flags.quick)
  report(
    'Cold build with `--index none`',
    median(() => coldBuild('--index', 'none')),
  );
report('Cold build', median(coldBuild));
report('Build with nothing changed', median(build));
report(
  'Build after one new message in the largest session',
  median(() => buildAfterMessage(sessions[0]?.path)),
);
if (sessions.length > 1)
  report(
    'The same in a session of median size',
    median(() => buildAfterMessage(sessions[sessions.length >> 1]?.path)),
  );
if (!flags.quick)
  report(
    'First `search`, which builds its index',
    median(() => scrollback('search', 'error'), 1),
  );
for (const line of ['list', 'info', 'stats', ...(flags.quick ? [] : ['search error']), '--help'])
  report(
    `\`${line}\``,
    median(() => scrollback(...line.split(' ')), 15),
  );
report(
  'Starting Node',
  median(() => measure(['-e', ''])),
);

for (const megabytes of flags.parse ? [1, 10, 100, 1000] : []) {
  const file = writeLongSession(join(scratch, 'long'), megabytes * 1e6);
  const parse = () =>
    execFileSync(process.execPath, [join(ROOT, 'scripts/bench/parse.js'), file], {
      encoding: 'utf8',
    });
  report(`Parsing one invented session of ${megabytes} MB`, { seconds: Number(parse()) });
}

if (flags.chromium) {
  const [largest] = filesIn(site).filter(({ path }) => path.endsWith('.html'));
  const visits = timeVisits(flags.chromium, [
    ['First search results for `error`', join(site, 'search.html'), '?q=error', '#results a'],
    [
      'First search results for `value error`',
      join(site, 'search.html'),
      '?q=value+error',
      '#results a',
    ],
    ['The list of sessions', join(site, 'sessions.html'), '', '#results a'],
    [`The largest page, ${relative(site, largest?.path ?? '')}`, largest?.path ?? '', '', 'main'],
  ]);
  for await (const [work, seconds] of visits) report(work, { seconds });
}
console.log(`\nThe site takes ${megabytesIn(site)} MB.`);
