import { homedir } from 'node:os';
import { CommanderError } from '@commander-js/extra-typings';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import type { Effects } from './common/effects.ts';
import { errorJson, explain } from './common/explain.ts';
import { ownNames } from './common/own-names.ts';
import { createProgram } from './program.ts';

const { env, platform, stdout, stderr } = process;
// The convention of reproducible builds, by which the clock can be pinned.
const pinnedTime = Number(env.SOURCE_DATE_EPOCH) * 1000;
const effects: Effects = {
  machine: { env, platform, home: homedir(), cwd: process.cwd(), names: ownNames },
  // Opening standard input takes a few milliseconds, and most commands never need it.
  get stdin() {
    return process.stdin;
  },
  stdout,
  stderr,
  now: () => pinnedTime || Date.now(),
};

const args = process.argv.slice(2);
// Commander stops at a wrong option, and so may never reach `--json`.
const optionsEnd = args.includes('--') ? args.indexOf('--') : args.length;
const wantsJson = args.slice(0, optionsEnd).includes('--json');

function fail(error: unknown): void {
  const isCommanders = error instanceof CommanderError;
  // Commander also throws after printing the help or the version.
  if (isCommanders && error.exitCode === 0) return;
  const explained = explain(error);
  process.exitCode = explained.exitCode;
  const wasPrinted = isCommanders && !wantsJson;
  if (!wasPrinted) stderr.write(wantsJson ? errorJson(explained) : explained.text);
}

function failAndExit(error: unknown): never {
  fail(error);
  process.exit();
}

/** Every write is safe to cut short, so there is nothing to finish first. */
function interrupt(): never {
  const exitCode = ExitCode.Interrupted;
  if (!wantsJson) process.exit(exitCode);
  failAndExit(new UserError('Interrupted.', { hint: 'Run the command again.', exitCode }));
}

/** Whether a person at a terminal has named no command, and at most some global options. */
function opensBrowser(): boolean {
  if (wantsJson || !stdout.isTTY || env.TERM === 'dumb') return false;
  // Parsing stores the options, so this is not the program that will run.
  const { operands, unknown } = createProgram(effects).parseOptions(args);
  return operands.length === 0 && unknown.length === 0 && effects.stdin.isTTY;
}

stdout.on('error', (error) => {
  // The reader has gone, as `head` does once it has enough.
  if (errorCode(error) === 'EPIPE') process.exit();
  failAndExit(error);
});
process.on('SIGINT', interrupt);
if (wantsJson) process.on('uncaughtException', failAndExit);

async function run(): Promise<void> {
  const [command, first, ...words] = args;
  if (command === 'background' && first && words[0]) {
    const { launched } = await import('./launched.ts');
    return launched(effects, first, words[0]);
  }
  const program = createProgram(effects, { printsErrors: !wantsJson });
  if (command === 'complete' && first === '--') {
    const { complete } = await import('./complete.ts');
    return complete(program, effects, words);
  }
  await program.parseAsync(opensBrowser() ? ['tui', ...args] : args, { from: 'user' });
}

run().catch(fail);
