import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli.ts';
import { scratch } from '../support/files.ts';

const LIB = dirname(CLI);
const node = (...args) =>
  execFileSync(process.execPath, args, { env: { ...process.env, NODE_V8_COVERAGE: '' }, encoding: 'utf8' });

test('V8 accepts the bytecode, before its compiler is tuned and after', () => {
  const script = `
    const { compileBundle, readBytecode, load } = require(${JSON.stringify(join(LIB, 'launcher.cjs'))});
    const isRejected = (bundle) => compileBundle(bundle, readBytecode(bundle)).cachedDataRejected;
    const before = isRejected('main.bundle.js');
    load('./tune.bundle.js').tuneCompiler();
    console.log(JSON.stringify([before, isRejected('thread.bundle.js')]));`;
  expect(JSON.parse(node('--eval', script))).toEqual([false, false]);
});

test('without bytecode, as on another version of Node, the command runs from its source', () => {
  const root = scratch();
  cpSync(LIB, join(root, 'lib'), { recursive: true });
  rmSync(join(root, 'lib/bytecode'), { recursive: true });
  symlinkSync(join(LIB, '../node_modules'), join(root, 'node_modules'), 'junction');
  const flags = ['--sample', '--data-dir', scratch(), '--out', scratch(), '--json', '--quiet'];
  expect(JSON.parse(node(join(root, 'lib/cli.cjs'), 'build', ...flags)).sessions).toBeGreaterThan(10);
});
