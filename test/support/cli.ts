import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch } from './files.ts';

export const CLI = fileURLToPath(new URL('../../lib/cli.js', import.meta.url));

/** Runs the compiled command as a process. */
export function scrollback(args, { env = {}, input = '', cwd = scratch() } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) => {
      resolve({ code: child.exitCode, stdout, stderr });
    });
    child.stdin.end(input);
  });
}

/** Builds a site, and fails the test when the build fails. Pass `out` and `dataDir` again to rebuild. */
export async function buildSite(flags, { out = join(scratch(), 'site'), dataDir = scratch() } = {}) {
  const run = await scrollback(['build', '--out', out, '--data-dir', dataDir, '--json', ...flags]);
  if (run.code !== 0) throw new Error(`The build exited with ${run.code}:\n${run.stderr}`);
  return { out, dataDir, receipt: JSON.parse(run.stdout), stderr: run.stderr };
}
