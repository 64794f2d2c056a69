import { join } from 'node:path';
import type { Gathered } from '../../archive/gather.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isFiltering } from '../../catalog/queries/select.ts';
import { siteExports } from '../../export/site-exports.ts';
import type { Notice } from '../../model/input.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import type { Audit } from '../../publish/audit.ts';
import { chooseForSite } from '../../publish/choose.ts';
import { describeLeftOut, type LeftOut } from '../../publish/clearance.ts';
import type { EncryptedTarget } from '../../publish/encrypted/encrypted-build.ts';
import { unignoredSite } from '../../publish/unignored.ts';
import { type BuildOptions, buildSite, type BuiltSite } from '../../site/build/build.ts';
import { inspectFolder, type Visibility } from '../../site/build/output.ts';
import { captureInput } from './capturing.ts';
import type { Context } from './context.ts';
import { exclusively, inCatalog, mentionUnshown } from './sessions.ts';
import { checkFlags, type SiteFlags } from './site-flags.ts';

/** `scrollback build --json`. */
export interface Receipt extends BuiltSite {
  /** The file to open. */
  page: string;
  sources: string[];
  sample: boolean;
  redacted: boolean;
  sessions: number;
  projects: number;
  /** How many files were added to the archive, or grew there. */
  captured: number;
  /** How many sessions were parsed again. */
  parsed: number;
  records: RecordTally;
  oddRecords: OddRecord[];
  notices: Notice[];
  seconds: number;
  /** For a public or encrypted site, the sessions of agents that were not named. */
  leftOut: LeftOut[];
  audit?: Audit;
  /** The private page that shows what a public build kept and removed. */
  review?: string;
}

function nothingChosen(flags: SiteFlags, leftOut: readonly LeftOut[]): UserError {
  const advice = flags.public
    ? 'Widen the filters. A public site takes only sessions that lie wholly within the dates.'
    : 'Widen the filters.';
  const hint = describeLeftOut(leftOut) ?? advice;
  return new UserError('No session was chosen.', { hint, exitCode: ExitCode.NotFound });
}

/** Runs `work` on a catalog of the chosen sessions alone, redacted as the site will be. */
async function inSiteCatalog<Result>(
  context: Context,
  input: Gathered,
  flags: SiteFlags,
  work: (catalog: Catalog, leftOut: LeftOut[]) => Promise<Result>,
): Promise<Result> {
  const { force } = flags;
  const isNarrowed = flags.public === true || isFiltering(flags);
  if (!isNarrowed && !flags.encrypt) {
    return inCatalog(context, input, (catalog) => work(catalog, []), { force });
  }

  const moment = { now: context.now(), machine: context.machine };
  const chosen = await inCatalog(context, input, (all) => chooseForSite(all, flags, moment));
  const { policy, leftOut } = chosen;
  const isEmpty = chosen.input.sessions.length === 0;
  if (isEmpty && (isNarrowed || leftOut.length > 0)) throw nothingChosen(flags, leftOut);
  return inCatalog(context, chosen.input, (catalog) => work(catalog, leftOut), { policy, force });
}

async function buildPublic(
  catalog: Catalog,
  options: BuildOptions,
): Promise<{ built: BuiltSite; audit: Audit }> {
  const { buildPublicSite } = await import('../../publish/public-build.ts');
  const built = await buildPublicSite(catalog, options);
  return { built, audit: built.audit };
}

async function buildPrivate(
  catalog: Catalog,
  options: BuildOptions,
  target: EncryptedTarget | undefined,
): Promise<BuiltSite> {
  if (!target) return buildSite(catalog, options);
  const { buildEncryptedSite } = await import('../../publish/encrypted/encrypted-build.ts');
  return buildEncryptedSite(catalog, options, target);
}

async function encryptedTarget(
  context: Context,
  { changePassphrase, destination }: SiteFlags,
  out: string,
): Promise<EncryptedTarget> {
  const { chooseEncryption } = await import('./encryption.ts');
  const encryption = await chooseEncryption(context, out, changePassphrase);
  return { ...encryption, destination: destination ?? out };
}

function visibilityOf(flags: SiteFlags): Visibility {
  if (flags.encrypt) return 'encrypted';
  return flags.public ? 'public' : 'private';
}

/** Captures, selects and builds, for `build`, `serve` and `publish`. */
export async function makeSite(context: Context, flags: SiteFlags, out: string): Promise<Receipt> {
  const { settings, log } = context;
  checkFlags(context, flags);
  const visibility = visibilityOf(flags);
  const isForOthers = visibility !== 'private';
  // This refuses a folder that is somebody else's, before any work is done.
  inspectFolder(out, visibility);
  // The user is asked before the lock is taken, so that no other run has to wait for them.
  const target = flags.encrypt ? await encryptedTarget(context, flags, out) : undefined;
  const started = performance.now();

  return exclusively(context, async () => {
    const audience = { ...context, isPublic: isForOthers };
    const input = await captureInput(audience, {
      capture: flags.capture,
      sample: isForOthers || flags.sampleIfEmpty === false ? false : 'fallback',
    });
    mentionUnshown(audience, input);
    return inSiteCatalog(context, input, flags, async (catalog, leftOut) => {
      const options = {
        out,
        now: context.now(),
        exports: siteExports,
        force: flags.force,
        progress: log.progress,
        indexable: flags.public && (flags.indexable ?? settings.publish.indexable),
      };
      const { built, audit } = flags.public
        ? await buildPublic(catalog, options)
        : { built: await buildPrivate(catalog, options, target), audit: undefined };
      const { tally, oddRecords, notices } = catalog.report();
      const exposure = isForOthers || input.sample ? [] : unignoredSite(out, context.machine);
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
        notices: [...exposure, ...input.notices, ...notices, ...built.notices],
        leftOut,
        audit,
        seconds: Math.round(performance.now() - started) / 1000,
      };
    });
  });
}
