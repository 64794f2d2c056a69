import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isMoment } from '../../base/dates.ts';
import { type TimeZone, wallClock } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { chosenCommits } from '../../catalog/queries/commits.ts';
import { filteredUsage } from '../../catalog/queries/filtered-usage.ts';
import { computeReport } from '../../catalog/queries/report.ts';
import { type Filter, spanOf, timeFilter } from '../../catalog/queries/select.ts';
import type { Report } from '../../model/report.ts';
import { type MarkdownOptions, reportMarkdown } from '../../site/views/report-markdown.ts';
import { periodTitle } from '../../site/views/period-names.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { reading, selected } from '../common/sessions.ts';

function datesOf(period: string, { since, until }: Filter): Filter {
  const hasDates = Boolean(since) || Boolean(until);
  if (hasDates && period !== '') {
    throw misuse(
      `The period "${period}" cannot be combined with --since or --until.`,
      'Give either a period or the dates.',
    );
  }
  if (hasDates) return { since, until };
  const name = period || 'last-week';
  return isMoment(name) ? { since: name } : { since: name, until: name };
}

function titleOf(from: number, to: number, zone: TimeZone): string {
  const clock = wallClock(zone);
  const dayOf = (time: number): string => clock(time).slice(0, 10);
  const beginsDay = (time: number): boolean => dayOf(time - 1) !== dayOf(time);
  const moment = (time: number, isWholeDay: boolean): string => {
    const day = periodTitle({ since: dayOf(time), until: dayOf(time) });
    return isWholeDay ? day : `${day}, ${clock(time).slice(11)}`;
  };
  if (to === Infinity) return `Since ${moment(from, beginsDay(from))}`;
  const end = moment(to, beginsDay(to + 1));
  if (from === -Infinity) return `Until ${end}`;
  if (beginsDay(from) && beginsDay(to + 1)) {
    return periodTitle({ since: dayOf(from), until: dayOf(to) });
  }
  return `${moment(from, beginsDay(from))} to ${end}`;
}

function reportFor(context: Context, catalog: Catalog, filter: Filter): Report {
  const now = context.now();
  const { from, to } = spanOf(catalog, filter, now);
  const sessions = selected(context, catalog, filter);
  const isInTime = timeFilter(catalog, filter, now);
  const usage = filteredUsage(catalog, filter, { now, cwd: context.machine.cwd });
  return computeReport(catalog, {
    title: titleOf(from, to, catalog.settings.time_zone),
    span: [from, to],
    sessions,
    usage,
    commits: chosenCommits(catalog, sessions, isInTime),
  });
}

/** The address of a site's root, from that or from its folder. */
function siteAddress(given: string, cwd: string): string {
  const address = /^\w{2,}:\/\//.test(given) ? given : pathToFileURL(resolve(cwd, given)).href;
  return address.replace(/\/?(?:index\.html)?$/, '/');
}

export async function report(
  context: Context,
  period: string,
  flags: Filter & MarkdownOptions,
): Promise<void> {
  const { out, machine } = context;
  const filter = { ...flags, ...datesOf(period, flags) };
  const found = await reading(context, (catalog) => reportFor(context, catalog, filter));
  const links = flags.links && siteAddress(flags.links, machine.cwd);
  await out.data(found, () => {
    const lines = reportMarkdown(found, { all: flags.all, links }).split('\n');
    return lines.map((line) => out.paint(line, line.startsWith('#') ? 'bold' : undefined));
  });
}
