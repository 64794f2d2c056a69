import { mkdtempSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { terminalText } from '../../base/ansi.ts';
import { erase } from '../../base/erase.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { formatBytes, formatPercent, plural } from '../../base/format.ts';
import { withoutCredentials } from '../../publish/git-command.ts';
import { PAGES_BRANCH, PagesBranch, remoteAddress } from '../../publish/git-pages.ts';
import { copySite, ownFiles, SiteFolder } from '../../site/build/site-folder.ts';
import { confirm } from '../common/confirm.ts';
import type { Context } from '../common/context.ts';
import { makeSite } from '../common/make-site.ts';
import { misuse } from '../common/misuse.ts';
import { printReceipt } from '../common/receipt.ts';
import { checkFlags, type SiteFlags } from '../common/site-flags.ts';

const PAGES_LIMIT_BYTES = 1e9;
const FILE_LIMIT_BYTES = 100 * 1024 * 1024;

interface Flags extends SiteFlags {
  yes?: boolean;
  dryRun?: boolean;
  replaceEncrypted?: boolean;
}

function checkFileSizes(site: string): void {
  for (const path of ownFiles(site)) {
    const { size } = statSync(join(site, path));
    if (size <= FILE_LIMIT_BYTES) continue;
    throw new UserError(`${path} is ${formatBytes(size)}, and GitHub takes no file over 100 MiB.`, {
      hint: 'Leave out the session that it belongs to, or the largest, with --exclude-session.',
      exitCode: ExitCode.Data,
    });
  }
}

/** `--yes` does not answer this, since a script may only have lost its `--encrypt`. */
async function confirmExposure(context: Context, { replaceEncrypted }: Flags): Promise<void> {
  context.log.say('warn', 'The published site is encrypted. To keep it so, add --encrypt.');
  const question = 'Replace it with a site that anyone can read?';
  await confirm(context, question, replaceEncrypted, '--replace-encrypted');
}

function checkSize({ log }: Context, bytes: number): void {
  const share = formatPercent(bytes, PAGES_LIMIT_BYTES);
  log.say('info', `The site takes ${share} of the 1 GB that GitHub Pages allows.`);
  if (bytes <= PAGES_LIMIT_BYTES) return;
  throw new UserError(`At ${formatBytes(bytes)}, the site is too large for GitHub Pages.`, {
    hint: 'Choose fewer sessions, or add --no-tool-output to a public site.',
    exitCode: ExitCode.Data,
  });
}

export async function publish(context: Context, flags: Flags): Promise<void> {
  const { settings, machine, log, out } = context;
  const { remote } = settings.publish;
  // Guessing "origin" could publish sessions on whatever project the user happens to be in.
  if (remote === undefined && !flags.dryRun) {
    throw misuse(
      'There is no remote to publish to.',
      'Add --remote, or set publish.remote in the config.',
    );
  }
  const address = remote && remoteAddress(remote, machine);
  const shownAddress = address && withoutCredentials(address);
  const scratch = mkdtempSync(join(tmpdir(), 'scrollback-'));
  // This also runs after Ctrl+C, which a `finally` would not.
  process.once('exit', () => erase(scratch));

  const siteFlags = { ...flags, public: !flags.encrypt, destination: address ?? 'publish' };
  checkFlags(context, siteFlags);
  const site = join(scratch, 'site');
  const pushes = remote !== undefined && address !== undefined && !flags.dryRun;
  const fetchBranch = pushes
    ? () => new PagesBranch({ remote, address }, scratch, machine)
    : undefined;

  // An encrypted site is built over the published one, whose salt and unchanged files it keeps.
  let branch = flags.encrypt ? fetchBranch?.() : undefined;
  if (branch?.isEncrypted) copySite(branch.folder, new SiteFolder(site, 'encrypted'));

  const receipt = await makeSite(context, siteFlags, site);
  printReceipt(context, receipt);
  if (receipt.sessions === 0) {
    log.say('warn', 'The site has no sessions. It will replace all that is published there.');
  }
  checkSize(context, receipt.bytes);
  checkFileSizes(site);
  if (!flags.encrypt) {
    log.say('warn', 'Anyone will be able to read this site, even if the repository is private.');
  }

  let outcome = 'Nothing was pushed.';
  if (fetchBranch) {
    const count = plural(receipt.sessions, 'session');
    const target = `${PAGES_BRANCH} of ${shownAddress ?? ''}`;
    // The receipt names the review too, but `--quiet` hides the receipt.
    const advice = receipt.review ? `Read the review first: ${receipt.review}\n` : '';
    const question = terminalText(`${advice}Publish ${count} to ${target}?`);
    await confirm(context, question, flags.yes);
    branch ??= fetchBranch();
    if (branch.isEncrypted && !flags.encrypt) await confirmExposure(context, flags);
    log.notices(branch.push(site, context.now()));
    outcome = `Published to ${target}. On GitHub, choose that branch under Settings, Pages.`;
  }
  const json = { ...receipt, page: undefined, remote: shownAddress, published: pushes };
  await out.data(json, () => (log.shows('info') ? [out.paint(outcome)] : []));
}
