import { countValues } from '../../base/collections.ts';
import { plural } from '../../base/format.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, isModel, isTool, timeFilter } from '../../catalog/queries/select.ts';
import type { Role } from '../../model/session.ts';
import { findHits, type Hit, type HitLine, linesOf } from '../../search/find.ts';
import { createMatcher, type MatchOptions } from '../../search/matcher.ts';
import type { Passage } from '../../search/passages.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';
import { localClock, shortId } from '../common/tables.ts';
import type { Paint } from '../terminal/paint.ts';

interface Flags extends Filter, MatchOptions {
  role?: Role;
  context?: number;
  count?: boolean;
  filesOnly?: boolean;
  limit: number;
}

const SHOWN_LINES = 8;
const LINE_LENGTH = 240;

/** The filters that choose sessions also choose among their passages. */
function passageFilter(catalog: Catalog, flags: Flags, now: number): (passage: Passage) => boolean {
  const isInTime = timeFilter(catalog, flags, now);
  return ({ role, tool, model, branch, failed, timestamp }) =>
    (flags.role ?? role) === role &&
    (flags.tool === undefined || isTool(tool, flags.tool)) &&
    (flags.model === undefined || model === undefined || isModel(model, flags.model)) &&
    (flags.branch ?? branch) === branch &&
    (!flags.errors || failed) &&
    isInTime(timestamp);
}

function drawLine({ number, text, matches }: HitLine, paint: Paint): string {
  const from =
    text.length > LINE_LENGTH ? Math.max(0, (matches[0]?.start ?? 0) - LINE_LENGTH / 4) : 0;
  const to = from + LINE_LENGTH;
  let [drawn, at] = [from > 0 ? '…' : '', from];
  for (const { start, end } of matches.filter((match) => match.start < to)) {
    drawn +=
      paint(text.slice(at, start)) + paint(text.slice(start, (at = Math.min(end, to))), 'red');
  }
  const label = paint(`${String(number).padStart(5)}${matches.length > 0 ? ':' : '-'} `, 'dim');
  return label + drawn + paint(text.slice(at, to)) + (to < text.length ? '…' : '');
}

async function printHits(
  context: Context,
  catalog: Catalog,
  hits: Iterable<Hit>,
  flags: Flags,
): Promise<void> {
  const { out, log } = context;
  const shown: Hit[] = [];
  for (const hit of hits) {
    if (shown.length === (flags.limit || Infinity)) {
      log.say('info', `Stopped after ${plural(flags.limit, 'hit')}. Add "--limit 0" for all.`);
      break;
    }
    shown.push(hit);
  }
  if (shown.length === 0) log.say('info', 'Nothing found.');
  const clock = localClock(context.settings);
  const found = shown.map((hit) => {
    const { text: _text, matches: _matches, ...facts } = hit;
    return {
      ...facts,
      title: catalog.summary(hit.sessionId)?.title ?? '',
      lines: linesOf(hit, flags.context ?? 0),
    };
  });
  await out.data(found, () =>
    found.flatMap(({ sessionId, title, turn, role, tool, failed, timestamp, lines }) => {
      const limit = SHOWN_LINES * (1 + 2 * (flags.context ?? 0));
      const facts = [`turn ${turn}`, (tool ?? role) + (failed ? ' failed' : ''), clock(timestamp)]
        .filter(Boolean)
        .join(' · ');
      return [
        `${out.paint(shortId(sessionId), 'yellow')} ${out.paint(title, 'bold')} ${out.paint(facts, 'dim')}`,
        ...lines.slice(0, limit).map((line) => drawLine(line, out.paint)),
        ...(lines.length > limit
          ? [out.paint(`       and ${plural(lines.length - limit, 'more line')}`, 'dim')]
          : []),
        '',
      ];
    }),
  );
}

export function search(context: Context, query: string, flags: Flags): Promise<void> {
  const { out } = context;
  const matcher = createMatcher(query, flags);
  return reading(context, async (catalog) => {
    const hits = findHits(
      catalog,
      selected(context, catalog, flags),
      matcher,
      passageFilter(catalog, flags, context.now()),
    );
    if (!flags.count && !flags.filesOnly) return printHits(context, catalog, hits, flags);
    const sessions = countValues(Array.from(hits, ({ sessionId }) => sessionId)).map(
      ([sessionId, count]) => {
        const files = catalog.inputOf(sessionId)?.files ?? [];
        const file = (files.find(({ role }) => role === 'transcript') ?? files[0])?.path ?? '';
        return { sessionId, title: catalog.summary(sessionId)?.title ?? '', file, count };
      },
    );
    const rows = sessions.map(({ sessionId, count, title }) => [
      shortId(sessionId),
      String(count),
      title,
    ]);
    return out.data(sessions, () =>
      flags.count
        ? out.table({ headings: ['Id>', 'Hits>', 'Title'], rows })
        : sessions.map(({ file }) => out.paint(file)),
    );
  });
}
