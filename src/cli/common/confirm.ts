import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Context } from './context.ts';
import { misuse } from './misuse.ts';

/** Goes on only when the user says yes. `flag` is the option that gives `yes`. */
export async function confirm(
  { effects: { stdin, stderr } }: Context,
  question: string,
  yes: boolean | undefined,
  flag = '--yes',
): Promise<void> {
  if (yes) return;
  if (!stdin.isTTY) {
    throw misuse(
      'There is no terminal to ask on, so nothing was done.',
      `Add ${flag} to go ahead without being asked.`,
    );
  }
  const dialogue = createInterface({ input: stdin, output: stderr });
  // Readline takes Ctrl+C for itself, so it is passed on to the handler that exits.
  dialogue.on('SIGINT', () => process.emit('SIGINT'));
  const answer = await new Promise<string>((resolve) => {
    // Ctrl+D closes the input without an answer, which counts as no.
    dialogue.once('close', () => resolve(''));
    dialogue.question(`${question} [y/N] `).then(resolve, () => resolve(''));
  });
  dialogue.close();
  if (!/^y(?:es)?$/i.test(answer.trim())) {
    throw new UserError('Nothing was done.', {
      hint: 'Answer "y" to go ahead.',
      exitCode: ExitCode.General,
    });
  }
}

/** Reads a line from the terminal without showing it. */
export async function askHidden(
  { effects: { stdin, stderr } }: Context,
  question: string,
): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const dialogue = createInterface({ input: stdin, output: nowhere, terminal: true });
  dialogue.on('SIGINT', () => process.emit('SIGINT'));
  stderr.write(question);
  const answer = await new Promise<string | undefined>((resolve) => {
    dialogue.once('close', () => resolve(undefined));
    dialogue.once('line', resolve);
  });
  dialogue.close();
  stderr.write('\n');
  if (answer !== undefined) return answer;
  throw new UserError('Nothing was done.', {
    hint: 'Type an answer, and press Enter.',
    exitCode: ExitCode.General,
  });
}
