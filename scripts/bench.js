import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { timeVisits } from './bench/browser.js';
import { measure, measureUnit, medianRun, printHeadings, printRow } from './bench/measure.js';
import { appendMessage } from './bench/message.js';
import { timeMcp, timeServer } from './bench/server.js';
import { writeLongSession, writeSynthetic } from './bench/synthetic.js';
import { ensureCompiled, LIB, ROOT } from './compile/stamp.js';

/** @import { Measured } from './bench/measure.js' */

// npm run bench -- [FOLDER] [--quick] [--unit FOLDER] [--server] [--parse] [--chromium PATH]
// docs/performance.md explains the options.

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean' },
    unit: { type: 'string' },
    server: { type: 'boolean' },
    parse: { type: 'boolean' },
    chromium: { type: 'string' },
  },
});

await ensureCompiled();
const scratch = mkdtempSync(join(tmpdir(), 'scrollback-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// The user's own config must not change the figures.
process.env.XDG_CONFIG_HOME = scratch;
const source = join(scratch, 'claude');
const site = join(scratch, 'site');
const dataDir = join(scratch, 'data');

/** @param {string} folder @returns {{ path: string, size: number }[]} The largest first. */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => ({ path, size: statSync(path).size }))
    .sort((a, b) => b.size - a.size);
}

/** @param {string} folder */
function megabytesIn(folder) {
  const bytes = filesIn(folder).reduce((sum, { size }) => sum + size, 0);
  return (bytes / 1e6).toFixed(0);
}

/** @param {...string} args */
function scrollback(...args) {
  return measure([join(LIB, 'cli.js'), ...args, '--source', source, '--data-dir', dataDir]);
}

/** @param {...string} args */
function build(...args) {
  return scrollback('build', '--out', site, ...args);
}

/** @param {...string} args */
function coldBuild(...args) {
  for (const folder of [site, dataDir]) rmSync(folder, { recursive: true, force: true });
  return build(...args);
}

/** @param {string} path Of a transcript. */
function buildAfterMessage(path) {
  appendMessage(path);
  return build();
}

/** @param {string} work @param {() => Measured} run @param {number} [count] */
function bench(work, run, count = 5) {
  printRow(work, medianRun(run, count, flags.unit ?? source));
}

/** @returns {Record<string, string>} By description, the transcripts that get new messages. */
function growingTranscripts() {
  const sessions = filesIn(source).filter(({ path }) => /[\\/][\da-f-]{36}\.jsonl$/.test(path));
  const largest = { 'the largest session': sessions[0]?.path ?? '' };
  const middle = sessions[Math.floor(sessions.length / 2)]?.path ?? '';
  return sessions.length > 1 ? { ...largest, 'a session of median size': middle } : largest;
}

function benchBuilds() {
  if (!flags.quick) bench('Cold build with `--index none`', () => coldBuild('--index', 'none'));
  bench('Cold build', coldBuild);
  bench('Build with nothing changed', build);

  for (const [description, path] of Object.entries(growingTranscripts())) {
    bench(`Build after one new message in ${description}`, () => buildAfterMessage(path));
  }
}

async function benchServers() {
  const cli = join(LIB, 'cli.js');
  const where = ['--source', source, '--data-dir', dataDir];
  const servers = [
    timeServer([cli, 'serve', '--out', site, ...where], growingTranscripts()),
    timeMcp([cli, 'mcp', ...where]),
  ];
  for (const timings of servers) {
    for await (const { work, seconds } of timings) {
      printRow(work, { seconds, unit: measureUnit(flags.unit ?? source).seconds });
    }
  }
}

function benchQueries() {
  if (!flags.quick) {
    bench('First `search`, which builds its index', () => scrollback('search', 'error'), 1);
    bench('First `search --loose`', () => scrollback('search', '--loose', 'error'), 1);
  }
  const searches = flags.quick ? [] : ['search error', 'search --loose error'];
  for (const line of ['list', 'info', 'stats', ...searches, '--help']) {
    bench(`\`${line}\``, () => scrollback(...line.split(' ')), 15);
  }
  bench('Starting Node', () => measure(['-e', '']));
}

function benchParsing() {
  const script = join(ROOT, 'scripts/bench/parse.js');
  for (const megabytes of [1, 10, 100, 1000]) {
    const file = writeLongSession(join(scratch, 'long'), megabytes * 1e6);
    const printed = execFileSync(process.execPath, [script, file], { encoding: 'utf8' });
    printRow(`Parsing one invented session of ${megabytes} MB`, { seconds: Number(printed) });
  }
}

/** @param {string} chromium The path of its program. */
async function benchPages(chromium) {
  const search = { file: join(site, 'search.html'), selector: '#results a' };
  const largest = filesIn(site).find(({ path }) => path.endsWith('.html'))?.path ?? '';
  const queries = ['error', 'value error', 'migrate to corba', 'why is the redirect not working'];
  const visits = [
    ...queries.map((query) => ({
      work: `First search results for \`${query}\``,
      ...search,
      query: `?q=${encodeURIComponent(query)}`,
    })),
    { work: 'The list of sessions', file: join(site, 'sessions.html'), selector: '#results a' },
    { work: `The largest page, ${relative(site, largest)}`, file: largest, selector: 'main' },
  ];
  for await (const { work, seconds } of timeVisits(chromium, visits)) printRow(work, { seconds });
}

const [given] = positionals;
if (given) cpSync(join(given, 'projects'), join(source, 'projects'), { recursive: true });
else writeSynthetic(source);

const processor = cpus()[0]?.model ?? 'an unknown processor';
const machine = `Node ${process.version}, ${availableParallelism()} cores of ${processor}`;
console.log(`${megabytesIn(source)} MB of input. ${machine}.\n`);
printHeadings();
benchBuilds();
benchQueries();
if (flags.server) await benchServers();
if (flags.parse) benchParsing();
if (flags.chromium) await benchPages(flags.chromium);
console.log(`\nThe site takes ${megabytesIn(site)} MB.`);
