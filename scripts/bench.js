import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeSynthetic } from './bench/synthetic.js';
import { ensureCompiled, LIB, ROOT } from './compile/stamp.js';

// npm run bench [-- FOLDER]. It works on a copy of the folder, or on an invented archive.

await ensureCompiled();
const scratch = mkdtempSync(join(tmpdir(), 'scrollback-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const source = join(scratch, 'claude');
const [, , given] = process.argv;
if (given) cpSync(join(given, 'projects'), join(source, 'projects'), { recursive: true });
else writeSynthetic(source);

/** @param {string[]} args @returns {{ seconds: number, peakMb: number }} */
function measure(args) {
  const started = performance.now();
  const reporter = ['--require', join(ROOT, 'scripts/bench/peak.cjs')];
  const { status, stderr } = spawnSync(process.execPath, [...reporter, ...args], {
    env: { ...process.env, XDG_CONFIG_HOME: scratch },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return { seconds: (performance.now() - started) / 1000, peakMb: Number(/peak (\d+)\n$/.exec(stderr)?.[1]) / 1024 };
}

/** @param {() => ReturnType<typeof measure>} run @returns {ReturnType<typeof measure>} */
const medianOfThree = (run) => [run(), run(), run()].sort((a, b) => a.seconds - b.seconds)[1] ?? run();

/** @param {string} data @param {...string} args */
const scrollback = (data, ...args) =>
  measure([join(LIB, 'cli.js'), ...args, '--source', source, '--data-dir', join(scratch, data)]);

/** @param {string} folder @returns {{ path: string, size: number }[]} */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => ({ path: join(parentPath, name), size: statSync(join(parentPath, name)).size }));

/** @param {string} folder @returns {string} */
const megabytesIn = (folder) => (filesIn(folder).reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(0);

const baseline = medianOfThree(() => measure([join(ROOT, 'scripts/bench/baseline.js'), source]));
console.log(
  `${megabytesIn(source)} MB of input. Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}.\n`,
);
console.log('| Work | Seconds | F | Peak MB |\n| --- | --: | --: | --: |');

/** @param {string} work @param {ReturnType<typeof measure>} result */
function report(work, { seconds, peakMb }) {
  console.log(
    `| ${work} | ${seconds.toFixed(2)} | ${(seconds / baseline.seconds).toFixed(2)} | ${peakMb.toFixed(0)} |`,
  );
}

const site = join(scratch, 'site');
const build = () => scrollback('data', 'build', '--out', site);
const largest = filesIn(source).sort((a, b) => b.size - a.size)[0]?.path ?? '';
let appended = 0;

report('Reading and parsing every line (F)', baseline);
report('Cold build', build());
report(
  'Cold build with `--index none`',
  scrollback('other-data', 'build', '--index', 'none', '--out', join(scratch, 'other-site')),
);
report('Build with nothing changed', medianOfThree(build));
report(
  'Build after one new message in the largest session',
  medianOfThree(() => {
    appendFileSync(
      largest,
      `\n${JSON.stringify({ type: 'user', uuid: `bench-${++appended}`, message: { content: 'One more thing' } })}\n`,
    );
    return build();
  }),
);
report('First `search`, which builds its index', scrollback('data', 'search', 'error'));
for (const line of ['list', 'info', 'stats', 'search error', '--help'])
  report(
    `\`${line}\``,
    medianOfThree(() => scrollback('data', ...line.split(' '))),
  );
report(
  'Starting Node',
  medianOfThree(() => measure(['-e', ''])),
);
console.log(`\nThe site takes ${megabytesIn(site)} MB.`);
