import { join } from 'node:path';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, isFiltering } from '../../catalog/queries/select.ts';
import { siteExports } from '../../export/site-exports.ts';
import type { Notice } from '../../model/input.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import type { Audit } from '../../publish/audit.ts';
import { narrowInput, publicPolicy, type SharingFlags } from '../../publish/policy.ts';
import { buildSite, type BuiltSite } from '../../site/build/build.ts';
import { inspectFolder } from '../../site/build/output.ts';
import type { Context } from './context.ts';
import { captureAndRetain } from './retention.ts';
import { exclusively, inCatalog, selected } from './sessions.ts';

export interface SiteFlags extends Filter, SharingFlags {
  capture: boolean;
  force?: boolean;
  public?: boolean;
  all?: boolean;
  indexable?: boolean;
}

/** `scrollback build --json`. */
export interface Receipt extends BuiltSite {
  /** The file to open. */
  page: string;
  sources: string[];
  sample: boolean;
  redacted: boolean;
  sessions: number;
  projects: number;
  /** Files added to the archive or grown there, and sessions parsed again. */
  captured: number;
  parsed: number;
  records: RecordTally;
  oddRecords: OddRecord[];
  notices: Notice[];
  seconds: number;
  audit?: Audit;
}

function checkFlags(flags: SiteFlags): void {
  if (flags.public && !flags.all && !isFiltering(flags)) {
    throw new UserError('A public site holds only what you choose, and nothing was chosen.', {
      hint: 'Add --project, --session, --since or --until, or --all for everything.',
      exitCode: ExitCode.Usage,
    });
  }
  if (!flags.public && (flags.thinking === false || flags.toolOutput === false)) {
    throw new UserError('A private site leaves nothing out.', {
      hint: '--no-thinking and --no-tool-output need --public.',
      exitCode: ExitCode.Usage,
    });
  }
}

/** Captures, selects and builds, for `build`, `serve` and `publish`. */
export async function makeSite(context: Context, flags: SiteFlags, out: string): Promise<Receipt> {
  const { settings, log, machine } = context;
  const started = performance.now();
  checkFlags(flags);
  inspectFolder(out, flags.public ? 'public' : 'private');

  return exclusively(context, async () => {
    const input = await captureAndRetain(context, {
      capture: flags.capture,
      sample: flags.public ? false : 'fallback',
    });
    const build = async (catalog: Catalog): Promise<Receipt> => {
      const options = {
        out,
        now: context.now(),
        exports: siteExports,
        force: flags.force,
        progress: log.progress,
        indexable: flags.public && (flags.indexable ?? settings.publish.indexable),
      };
      const built = await (
        flags.public ? (await import('../../publish/public-build.ts')).buildPublicSite : buildSite
      )(catalog, options);
      const { tally, oddRecords, notices } = catalog.report();
      return {
        ...built,
        page: join(out, 'index.html'),
        sources: input.sources,
        sample: input.sample,
        redacted: catalog.policy.enabled,
        sessions: catalog.sessions.length,
        projects: catalog.projects.length,
        captured: input.captured,
        parsed: catalog.parsed,
        records: tally,
        oddRecords,
        notices: [...input.notices, ...notices, ...built.notices],
        audit: flags.public ? (await import('../../publish/audit.ts')).auditOf(catalog) : undefined,
        seconds: Math.round(performance.now() - started) / 1000,
      };
    };
    if (!flags.public && !isFiltering(flags)) return inCatalog(context, input, build, flags);

    const { chosen, policy } = await inCatalog(context, input, (all) => ({
      chosen: selected(context, all, flags, flags.public),
      policy: flags.public ? publicPolicy(all, machine.home, flags) : all.policy,
    }));
    if (chosen.length === 0) {
      const hint = `Widen the filters.${flags.public ? ' A public site takes only sessions that lie wholly within the dates.' : ''}`;
      throw new UserError('No session was chosen.', { hint, exitCode: ExitCode.NotFound });
    }
    return inCatalog(context, narrowInput(input, chosen), build, { policy, force: flags.force });
  });
}
