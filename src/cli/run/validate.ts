import { Archive } from '../../archive/archive.ts';
import { verifyArchive } from '../../archive/verify.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { formatNumber, plural } from '../../base/format.ts';
import { findDrift } from '../../catalog/queries/drift.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Context } from '../common/context.ts';
import { describeNotice } from '../common/log.ts';
import { gather, inCatalog } from '../common/sessions.ts';

export async function validate(context: Context): Promise<void> {
  const { settings, out } = context;
  const input = await gather(context);
  const archive = new Archive(dataPaths(settings.data_dir).archive);
  const archiveFaults = [
    ...input.notices.filter(({ path }) => path === archive.journalPath),
    ...(await verifyArchive(archive)),
  ];
  const { report, drift } = await inCatalog(context, input, async (catalog) => ({
    report: catalog.report(),
    drift: await findDrift(catalog),
  }));
  const { tally, oddRecords, notices } = report;
  const damaged = oddRecords
    .filter(({ kind }) => kind === 'damaged')
    .map(({ path, line, reason }) => ({ path, line, message: reason }));
  const skipped = [...input.notices.filter(({ path }) => path !== archive.journalPath), ...notices];

  await out.data(
    { records: tally, archivedFiles: archive.files.size, archiveFaults, damaged, skipped, drift },
    async () => [
      `Checked ${plural(tally.read, 'record')} and ${plural(archive.files.size, 'archived file')}.`,
      ...[...archiveFaults, ...damaged].map((notice) => out.paint(describeNotice(notice), 'red')),
      ...skipped.map((notice) => out.paint(describeNotice(notice), 'yellow')),
      ...(drift.length === 0
        ? []
        : [
            '',
            ...(await out.table({
              headings: ['Version', 'Not known', 'Count>', 'First at'],
              rows: drift.map((one) => [
                one.version,
                one.what,
                formatNumber(one.count),
                `${one.path}:${one.line}`,
              ]),
            })),
          ]),
    ],
  );
  if (archiveFaults.length > 0)
    throw new UserError('The archive is damaged.', {
      hint: 'Each line above says what to do.',
      exitCode: ExitCode.Data,
    });
  if (damaged.length > 0) {
    throw new UserError(`${plural(damaged.length, 'record')} cannot be read.`, {
      hint: 'Everything around them is shown, and the archive keeps their bytes.',
      exitCode: ExitCode.Parse,
    });
  }
}
