import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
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

/**
 * The command with some flags always given. `run` gives its exit code and both outputs. `ok` gives
 * what it prints and `json` its data, and these two fail the test unless it succeeds.
 */
export function commandWith(flags, options) {
  const run = (...args) => scrollback([...flags, ...args], options);
  const ok = async (...args) => {
    const { code, stdout, stderr } = await run(...args);
    if (code !== 0) throw new Error(`"${args.join(' ')}" exited with ${code}:\n${stderr}`);
    return stdout;
  };
  const json = async (...args) => JSON.parse(await ok(...args, '--json'));
  return { run, ok, json };
}

/** The command on one source, with a data directory of its own. */
export function commandOn(source, dataDir = scratch()) {
  return { dataDir, ...commandWith(['--source', source, '--data-dir', dataDir]) };
}

/** Builds a site, or fails the test. To build it again, pass the result as the second argument. */
export async function buildSite(
  flags,
  { out = join(scratch(), 'site'), dataDir = scratch(), env } = {},
) {
  const { json } = commandWith(['--data-dir', dataDir], { env });
  const receipt = await json('build', '--out', out, ...flags);
  return { out, dataDir, receipt };
}

/** Starts a command that runs until the test ends. `until` waits for it to print something. */
export function startCommand(args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: scratch(),
    env: { ...process.env, ...env },
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  let printed = '';
  const collect = (data) => {
    printed += data;
  };
  child.stdout.on('data', collect);
  child.stderr.on('data', collect);
  onTestFinished(async () => {
    child.kill('SIGINT');
    await closed;
  });
  const until = async (pattern) => {
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(pattern);
    return pattern.exec(printed);
  };
  return { child, closed, until, printed: () => printed };
}
