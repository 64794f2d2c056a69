import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ExitCode, UserError } from '../../base/errors.ts';
import { formatBytes, formatPercent, plural } from '../../base/format.ts';
import {
  PAGES_BRANCH,
  pushSite,
  remoteAddress,
  withoutCredentials,
} from '../../publish/git-pages.ts';
import { confirm } from '../common/confirm.ts';
import type { Context } from '../common/context.ts';
import { makeSite, type SiteFlags } from '../common/make-site.ts';
import { printReceipt } from '../common/receipt.ts';

const PAGES_LIMIT_BYTES = 1e9;

export async function publish(
  context: Context,
  flags: SiteFlags & { yes?: boolean; dryRun?: boolean },
): Promise<void> {
  const { settings, machine, log, out } = context;
  const { remote } = settings.publish;
  // Guessing "origin" could put private sessions on the Pages of whatever project the user happens to be in.
  if (remote === undefined && !flags.dryRun) {
    throw new UserError('There is no remote to publish to.', {
      hint: 'Add --remote, or set publish.remote in the config.',
      exitCode: ExitCode.Usage,
    });
  }
  const address = remote && remoteAddress(remote, machine);
  const shown = address && withoutCredentials(address);
  const scratch = mkdtempSync(join(tmpdir(), 'scrollback-'));
  // This also runs after Ctrl+C, which a `finally` would not.
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

  const receipt = await makeSite(context, { ...flags, public: true }, join(scratch, 'site'));
  printReceipt(context, receipt);
  log.say(
    'info',
    `The site takes ${formatPercent(receipt.bytes, PAGES_LIMIT_BYTES)} of the 1 GB that GitHub Pages allows.`,
  );
  if (receipt.bytes > PAGES_LIMIT_BYTES) {
    throw new UserError(
      `At ${formatBytes(receipt.bytes)}, the site is too large for GitHub Pages.`,
      {
        hint: 'Choose fewer sessions, or add --no-tool-output.',
        exitCode: ExitCode.Data,
      },
    );
  }
  log.say('warn', 'Anyone will be able to read this site, even if the repository is private.');
  const pushes = address !== undefined && !flags.dryRun;
  if (pushes) {
    await confirm(
      context,
      `Publish ${plural(receipt.sessions, 'session')} to ${PAGES_BRANCH} of ${shown ?? ''}?`,
      flags.yes,
    );
    pushSite(join(scratch, 'site'), address, scratch, machine);
  }
  const outcome = pushes
    ? `Published to ${PAGES_BRANCH} of ${shown ?? ''}. On GitHub, choose that branch under Settings, Pages.`
    : 'Nothing was pushed.';
  await out.data({ ...receipt, page: undefined, remote: shown, published: pushes }, () =>
    log.shows('info') ? [out.paint(outcome)] : [],
  );
}
