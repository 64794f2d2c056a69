import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureCompiled, ROOT } from './compile/stamp.js';

// Measures the lines that the tests reach through the compiled command and library. The templates
// and the code that runs in the browser are tested too, but not counted.

const LINE_FLOOR = 85;
const UNCOUNTED = [
  'src/site/client/**',
  '**/*.astro',
  '**/*.mdx',
  '**/*.d.ts',
  '**/public-types.ts',
];

process.env.SOURCE_MAPS = '1';
// Code from Node's compile cache has none of the counters that measure coverage.
process.env.NODE_DISABLE_COMPILE_CACHE = '1';
await ensureCompiled();

const c8 = [
  join(ROOT, 'node_modules/c8/bin/c8.js'),
  '--all',
  '--src=src',
  '--src=content-loaders',
  '--extension=.ts',
  '--exclude-after-remap',
  '--merge-async',
  '--include=src/**',
  '--include=content-loaders/**',
  ...UNCOUNTED.map((pattern) => `--exclude=${pattern}`),
  '--reporter=text-summary',
  '--reporter=html',
  '--check-coverage',
  `--lines=${LINE_FLOOR}`,
];
const vitest = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--project=main'];
const args = [...c8, process.execPath, ...vitest, ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
process.exitCode = status ?? 1;
