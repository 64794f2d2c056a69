import { isFiltering } from '../../catalog/queries/select.ts';
import type { Choice } from '../../publish/choose.ts';
import { brokenRule } from '../../publish/policy.ts';
import type { Context } from './context.ts';
import { misuse } from './misuse.ts';

export interface SiteFlags extends Choice {
  capture: boolean;
  force?: boolean;
  all?: boolean;
  indexable?: boolean;
  changePassphrase?: boolean;
  /** Where an encrypted site ends up, if the folder that it is built in is only temporary. */
  destination?: string;
  /** Whether a private site shows the sample when there is nothing else. By default it does. */
  sampleIfEmpty?: boolean;
}

function checkEncryptionFlags({ settings }: Context, flags: SiteFlags): void {
  if (flags.changePassphrase && !flags.encrypt) {
    throw misuse('Only an encrypted site has a passphrase.', 'Add --encrypt.');
  }
  if (flags.encrypt && flags.public) {
    throw misuse('A site is either public or encrypted.', 'Leave out --public or --encrypt.');
  }
  if (flags.encrypt && !settings.redact.enabled) {
    throw misuse(
      'An encrypted site is always redacted, since its passphrase may leak.',
      'Leave out --no-redact, and do not turn off redact.enabled.',
    );
  }
}

export function checkFlags(context: Context, flags: SiteFlags): void {
  checkEncryptionFlags(context, flags);
  const broken = brokenRule(flags, isFiltering(flags));
  if (broken === 'nothingChosen') {
    throw misuse(
      'A public site holds only what you choose, and nothing was chosen.',
      'Add --project, --session, --since or --until, or --all for everything.',
    );
  }
  if (broken === 'omitsInPrivate') {
    throw misuse(
      'A private site leaves nothing out.',
      '--no-thinking and --no-tool-output need --public.',
    );
  }
}
