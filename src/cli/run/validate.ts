import { Archive } from '../../archive/archive.ts';
import { verifyArchive } from '../../archive/verify.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { formatNumber, plural } from '../../base/format.ts';
import { type Drift, findDrift } from '../../catalog/queries/drift.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Notice } from '../../model/input.ts';
import type { Context } from '../common/context.ts';
import { describeNotice } from '../common/log.ts';
import { gather, inCatalog } from '../common/sessions.ts';

/** What the transcripts hold that their reader does not know, by the agent's version. */
function drawDrift({ out }: Context, drift: readonly Drift[]): string[] {
  if (drift.length === 0) return [];
  const headings = ['Version', 'Not known', 'Count>', 'First at'];
  const rows = drift.map(({ version, what, count, path, line }) => [
    version,
    what,
    formatNumber(count),
    `${path}:${line}`,
  ]);
  return ['', ...out.table({ headings, rows })];
}

export async function validate(context: Context): Promise<void> {
  const { settings, out } = context;
  const input = await gather(context);
  const archive = new Archive(dataPaths(settings.data_dir).archive);
  const isAboutJournal = ({ path }: Notice): boolean => path === archive.journalPath;
  const blobFaults = await verifyArchive(archive);
  const archiveFaults = [...input.notices.filter(isAboutJournal), ...blobFaults];

  const { report, drift } = await inCatalog(context, input, async (catalog) => ({
    report: catalog.report(),
    drift: await findDrift(catalog),
  }));
  const damaged = report.oddRecords
    .filter(({ kind }) => kind === 'damaged')
    .map(({ path, line, reason }) => ({ path, line, message: reason }));
  const skipped = [...input.notices.filter((notice) => !isAboutJournal(notice)), ...report.notices];

  const records = report.tally;
  const archivedFiles = archive.files.size;
  const json = { records, archivedFiles, archiveFaults, damaged, skipped, drift };
  await out.data(json, () => [
    `Checked ${plural(records.read, 'record')} and ${plural(archivedFiles, 'archived file')}.`,
    ...[...archiveFaults, ...damaged].map((notice) => out.paint(describeNotice(notice), 'red')),
    ...skipped.map((notice) => out.paint(describeNotice(notice), 'yellow')),
    ...drawDrift(context, drift),
  ]);

  if (archiveFaults.length > 0) {
    throw new UserError('The archive is damaged.', {
      hint: 'Each line above says what to do.',
      exitCode: ExitCode.Data,
    });
  }
  if (damaged.length > 0) {
    throw new UserError(`${plural(damaged.length, 'record')} cannot be read.`, {
      hint: 'Everything around them is shown, and the archive keeps their bytes.',
      exitCode: ExitCode.Parse,
    });
  }
}
