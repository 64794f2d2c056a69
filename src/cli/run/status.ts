import { formatBytes, formatDuration, plural } from '../../base/format.ts';
import { epochMs, MINUTE_MS, wallClock } from '../../base/time.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { noticeLines, type Status, statusOf } from '../common/status-report.ts';
import { drawFacts } from '../terminal/table.ts';

function describeUnarchived({ unarchived, skipped }: Status, now: number): string {
  if (!unarchived) return 'unknown';
  const { sessions, files, firstDeletion } = unarchived;
  if (files === 0) return skipped.length > 0 ? 'what is skipped; see below' : 'nothing';
  const owners = sessions > 0 ? ` of ${plural(sessions, 'session')}` : '';
  const amount = plural(files, 'new or changed file') + owners;
  if (!firstDeletion) return amount;
  const left = epochMs(firstDeletion) - now;
  const when = left > 0 ? `in ${formatDuration(left)}` : 'at any moment';
  return `${amount}; the oldest may be deleted ${when}`;
}

function describeArchive({ archive }: Status): string {
  if (!archive) return 'unknown';
  const size = `${plural(archive.files, 'file')}, ${formatBytes(archive.bytes)}`;
  return `${size}, ${archive.healthy ? 'no fault seen' : 'damaged'}, in ${archive.path}`;
}

function drawStatus({ settings, out, now }: Context, report: Status): string[] {
  const { lastCapture, lastCaptureError, schedule, hooks, site, problems } = report;
  const clock = wallClock(settings.time_zone);
  const when = (time: string | null): string => {
    if (time === null) return 'never';
    const age = now() - epochMs(time);
    return age < MINUTE_MS ? clock(time) : `${clock(time)} (${formatDuration(age)} ago)`;
  };
  const working = (active: boolean): string => (active ? '' : ' (not working)');

  const hourly = schedule && `hourly by ${schedule.scheduler}${working(schedule.active)}`;
  const hooked = hooks.map(({ file, active }) => `in ${file}${working(active)}`);
  const built = site.exists ? `last updated: ${when(site.updated)}` : 'not built yet';
  const facts: [string, string][] = [
    ['Last capture', when(lastCapture) + (lastCaptureError ? '; the last attempt failed' : '')],
    ['Sources', report.sources.join(', ') || 'none found'],
    ['Not archived', describeUnarchived(report, now())],
    ['Archive', describeArchive(report)],
    ['Schedule', hourly ? `${hourly}; last run: ${when(schedule.lastRun)}` : 'none'],
    ['Hooks', hooked.join(', ') || 'none'],
    ['Site', `${site.path}; ${built}`],
  ];
  const advice = problems.flatMap(({ message, hint }) => [
    '',
    ...message.split('\n').map((line) => out.paint(line, 'yellow')),
    out.paint(hint),
  ]);
  const remarks = noticeLines(report.notices).map((line) => out.paint(line, 'dim'));
  const gap = remarks.length > 0 ? [''] : [];
  return [...drawFacts(facts, out.paint), ...gap, ...remarks, ...advice];
}

export async function status(context: Context): Promise<void> {
  if (context.options.sample) {
    throw misuse('The sample is never archived, so it has no status.', 'Leave out --sample.');
  }
  const report = await statusOf(context);
  await context.out.data(report, () => drawStatus(context, report));
}
