import { readHeader } from '../../publish/encrypted/encrypted-build.ts';
import {
  type Encryption,
  keysFor,
  newEncryption,
  normalisePassphrase,
} from '../../publish/encrypted/format.ts';
import { generatePassphrase, isWeak } from '../../publish/encrypted/passphrase.ts';
import { askHidden, confirm } from './confirm.ts';
import type { Context } from './context.ts';
import { misuse } from './misuse.ts';

interface Passphrase {
  text: string;
  origin: 'variable' | 'typed' | 'generated';
}

/** A workflow's log may be public, so no passphrase is suggested there. */
function advice({ machine }: Context): string {
  const words = 'Use five or more unrelated words';
  return machine.env.CI ? `${words}.` : `${words}, or this random one: ${generatePassphrase()}`;
}

async function readPassphrase(context: Context, isNewSite: boolean): Promise<Passphrase> {
  const given = context.machine.env.SCROLLBACK_PASSPHRASE;
  if (given) return { text: given, origin: 'variable' };
  if (!context.effects.stdin.isTTY) {
    throw misuse(
      'There is no terminal to ask for the passphrase on.',
      `Set SCROLLBACK_PASSPHRASE. ${advice(context)}`,
    );
  }
  const offer = isNewSite ? 'to generate one' : 'to generate a new one';
  const text = await askHidden(context, `Passphrase, or Enter ${offer}: `);
  if (text !== '') return { text, origin: 'typed' };
  return { text: generatePassphrase(), origin: 'generated' };
}

/** Makes sure that the user knows a new passphrase, since nothing can recover it. */
async function verify(context: Context, { text, origin }: Passphrase): Promise<void> {
  if (origin === 'generated') {
    // This bypasses the log, which may be going to a file.
    context.effects.stderr.write(`Your passphrase is\n\n    ${text}\n\n`);
    await confirm(context, 'Scrollback does not keep it. Have you saved it?', false);
  } else if (origin === 'typed') {
    const again = await askHidden(context, 'The same again: ');
    if (normalisePassphrase(again) !== normalisePassphrase(text)) {
      throw misuse('The two passphrases differ, so nothing was done.', 'Try again.');
    }
  }
}

/** The keys to write a folder with: those of the site in it, unless the passphrase is changed. */
export async function chooseEncryption(
  context: Context,
  site: string,
  mayChange: boolean | undefined,
): Promise<Encryption> {
  const header = readHeader(site);
  const passphrase = await readPassphrase(context, header === undefined);
  if (typeof header === 'object') {
    const keys = await keysFor(passphrase.text, header);
    if (keys) return { header, keys };
  }

  if (header !== undefined && !mayChange) {
    const cause =
      header === 'damaged'
        ? 'The existing site is damaged, so the passphrase cannot be checked.'
        : 'This passphrase does not open the existing site.';
    context.log.say('warn', cause);
    const question = 'Encrypt everything again with it, and lock out every reader?';
    await confirm(context, question, false, '--change-passphrase');
  }
  if (passphrase.origin !== 'generated' && isWeak(passphrase.text)) {
    throw misuse(
      'That passphrase is too weak: anyone can download the site, and guess at it without limit.',
      advice(context),
    );
  }
  await verify(context, passphrase);
  return newEncryption(passphrase.text);
}
