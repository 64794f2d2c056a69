import { termsFor } from '../../agents/terms.ts';
import { formatBytes, formatDuration, formatNumber, plural } from '../../base/format.ts';
import type { AuditLine } from '../../publish/audit.ts';
import type { Context } from './context.ts';
import { describeNotice } from './log.ts';
import type { Receipt } from './make-site.ts';

const SHOWN_ODD_RECORDS = 3;

function auditLines(title: string, lines: readonly AuditLine[], shown: number): string[] {
  const places = ({ places: all }: AuditLine): string[] => [
    ...all.slice(0, shown),
    ...(all.length > shown ? [`and ${plural(all.length - shown, 'more place')}`] : []),
  ];
  return [
    `${title}${lines.length === 0 ? ' nothing' : ''}`,
    ...lines.flatMap((line) => [
      `  ${formatNumber(line.count).padStart(6)}  ${line.kind}`,
      ...places(line).map((place) => `            ${place}`),
    ]),
  ];
}

function privacyLines({ visibility, redacted, sample }: Receipt): string[] {
  if (sample)
    return [
      `This is the invented sample. To build your own history, name your ${termsFor().home} with --source.`,
    ];
  if (visibility === 'public')
    return [
      'This build is public. Redaction cannot catch everything, so read it before you share it.',
    ];
  const secrets = redacted
    ? 'secrets are redacted, but names, paths and files are not'
    : 'nothing is redacted';
  return [`This build is private: ${secrets}. To share, use --public.`];
}

/** Tells what a build did, on standard error. */
export function printReceipt({ log }: Context, receipt: Receipt): void {
  const { read, shown, hidden, unknown, damaged } = receipt.records;
  const counts = Object.entries({ shown, 'deliberately hidden': hidden, unknown, damaged }).map(
    ([name, count]) => `${formatNumber(count)} ${name}`,
  );
  const verbose = log.shows('debug');
  const odd = receipt.oddRecords.slice(0, verbose ? Infinity : SHOWN_ODD_RECORDS);
  const unlisted = receipt.oddRecords.length - odd.length;
  log.notices(receipt.notices);
  log.say(
    'debug',
    `Sources: ${receipt.sources.join(', ')}\nCaptured ${plural(receipt.captured, 'file')}, and parsed ${plural(receipt.parsed, 'session')}.`,
  );
  const lines = [
    `Sessions  ${formatNumber(receipt.sessions)} in ${plural(receipt.projects, 'project')}`,
    `Records   ${formatNumber(read)} read: ${counts.join(', ')}`,
    ...odd.map(
      (record) =>
        `          ${describeNotice({ ...record, message: `${record.kind}, ${record.reason}` })}`,
    ),
    ...(unlisted > 0
      ? [`          and ${formatNumber(unlisted)} more, which --verbose lists`]
      : []),
    `Output    ${formatBytes(receipt.bytes)} in ${plural(receipt.files, 'file')}, ${formatNumber(receipt.written)} written and ${formatNumber(receipt.removed)} removed`,
    `Time      ${formatDuration(receipt.seconds * 1000)}`,
    ...(receipt.audit ? auditLines('Removed:', receipt.audit.removed, verbose ? Infinity : 1) : []),
    ...(receipt.audit
      ? auditLines('Kept, but worth a look:', receipt.audit.warnings, verbose ? Infinity : 3)
      : []),
    ...privacyLines(receipt),
  ];
  log.say('info', lines.join('\n'));
}
