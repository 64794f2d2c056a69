import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeTree } from '../support/files.ts';

const SCRIPTS = join(import.meta.dirname, '../../scripts');

test('a path in which Astro cannot compile is refused, with the reason', () => {
  const clone = writeTree({ 'package.json': '{ "type": "module" }' }, join(scratch(), 'C#'));
  cpSync(SCRIPTS, join(clone, 'scripts'), { recursive: true });
  const options = { cwd: clone, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, ['scripts/compile.js'], options);
  expect(stderr).toMatch(/^Astro cannot compile in .*has a "#" in it\.\nMove this folder/);
  expect(status).toBe(1);
});
