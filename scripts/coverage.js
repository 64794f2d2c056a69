import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureCompiled, ROOT } from './compile/stamp.js';

// Measures the lines that the tests reach through the compiled command and library. Code that runs in the browser, and
// the templates, are tested there but not counted.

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
  ...[
    '--all',
    '--src=src',
    '--src=content-loaders',
    '--extension=.ts',
    '--exclude-after-remap',
    '--merge-async',
  ],
  ...[
    '--include=src/**',
    '--include=content-loaders/**',
    ...UNCOUNTED.map((pattern) => `--exclude=${pattern}`),
  ],
  ...['--reporter=text-summary', '--reporter=html', '--check-coverage', `--lines=${LINE_FLOOR}`],
];
const vitest = [
  process.execPath,
  join(ROOT, 'node_modules/vitest/vitest.mjs'),
  'run',
  '--project=main',
  ...process.argv.slice(2),
];
process.exitCode =
  spawnSync(process.execPath, [join(ROOT, 'node_modules/c8/bin/c8.js'), ...c8, ...vitest], {
    cwd: ROOT,
    stdio: 'inherit',
  }).status ?? 1;
