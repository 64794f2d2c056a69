import { countValues } from '../../base/collections.ts';
import { plural } from '../../base/format.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isModel, isTool, timeFilter } from '../../catalog/queries/select.ts';
import { shortId } from '../../model/ids.ts';
import { ROLES } from '../../model/session.ts';
import { findHits, type Hit, type HitLine, linesOf } from '../../search/find.ts';
import { createMatcher, type MatchOptions } from '../../search/matcher.ts';
import type { Passage } from '../../search/passages.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { commandForHit, paintMatches, sourceName } from '../common/hit-lines.ts';
import { misuse } from '../common/misuse.ts';
import { reading, selected } from '../common/sessions.ts';
import type { Paint } from '../terminal/paint.ts';
import type { LooseFlags } from './search-loose.ts';

interface Flags extends LooseFlags, MatchOptions {
  loose?: boolean;
  context?: number;
  count?: boolean;
  filesOnly?: boolean;
}

/** A hit as it is printed: with its session's title, and only the lines that matter. */
interface ShownHit extends Omit<Hit, 'text' | 'matches' | 'startedIn'> {
  title: string;
  agent: string;
  lines: HitLine[];
  show: string;
}

const SHOWN_MATCHING_LINES = 8;
const LINE_LENGTH = 240;
/** How much of a long line is shown before its first match. */
const LEAD_LENGTH = 60;

/** The filters that choose sessions also choose among their passages. */
function passageFilter(catalog: Catalog, flags: Flags, now: number): (passage: Passage) => boolean {
  const isInTime = timeFilter(catalog, flags, now);
  return ({ role, tool, model, branch, failed, timestamp }) =>
    (flags.role === undefined || role === flags.role) &&
    (flags.tool === undefined || isTool(tool, flags.tool)) &&
    (flags.model === undefined || model === undefined || isModel(model, flags.model)) &&
    (flags.branch === undefined || branch === flags.branch) &&
    (!flags.errors || failed) &&
    isInTime(timestamp);
}

/** As in grep, a colon follows the number of a matching line, and a dash that of any other. */
function drawLine({ number, text, matches }: HitLine, paint: Paint): string {
  const firstMatch = matches[0]?.start ?? 0;
  const from = text.length > LINE_LENGTH ? Math.max(0, firstMatch - LEAD_LENGTH) : 0;
  const to = from + LINE_LENGTH;

  const separator = matches.length > 0 ? ':' : '-';
  const pieces = [paint(`${String(number).padStart(5)}${separator} `, 'dim')];
  if (from > 0) pieces.push('…');
  pieces.push(paintMatches(text, matches, paint, { start: from, end: to }));
  if (to < text.length) pieces.push('…');
  return pieces.join('');
}

function drawHit(
  { out }: Context,
  hit: ShownHit,
  origin: (string | undefined)[],
  contextLines: number,
): string[] {
  const { sessionId, title, turn, lines, show } = hit;
  const facts = [`turn ${turn}`, sourceName(hit), ...origin].filter(Boolean);
  const heading = [
    out.paint(shortId(sessionId), 'yellow'),
    out.paint(title, 'bold'),
    out.paint(facts.join(' · '), 'dim'),
  ].join(' ');

  const limit = SHOWN_MATCHING_LINES * (1 + 2 * contextLines);
  const drawn = lines.slice(0, limit).map((line) => drawLine(line, out.paint));
  const unlisted = lines.length - limit;
  if (unlisted > 0) drawn.push(out.paint(`       and ${plural(unlisted, 'more line')}`, 'dim'));
  return [heading, ...drawn, out.paint(`       ${show}`, 'cyan'), ''];
}

function firstHits({ log }: Context, hits: Iterable<Hit>, limit: number): Hit[] {
  const taken: Hit[] = [];
  for (const hit of hits) {
    if (taken.length === limit) {
      log.say('info', `Stopped after ${plural(limit, 'hit')}. Add "--limit 0" for all.`);
      break;
    }
    taken.push(hit);
  }
  return taken;
}

function titleOf(catalog: Catalog, sessionId: string): string {
  return catalog.summary(sessionId)?.title ?? '';
}

function shownHit(context: Context, catalog: Catalog, hit: Hit, contextLines: number): ShownHit {
  const { text: _text, matches: _matches, startedIn, ...facts } = hit;
  const turn = startedIn ?? hit.turn;
  return {
    ...facts,
    title: titleOf(catalog, hit.sessionId),
    agent: catalog.agentOf(hit.sessionId).id,
    lines: linesOf(hit, contextLines),
    show: commandForHit(context, catalog, { ...hit, turn }),
  };
}

function printHits(
  context: Context,
  catalog: Catalog,
  hits: readonly Hit[],
  contextLines = 0,
): Promise<void> {
  const shown = hits.map((hit) => shownHit(context, catalog, hit, contextLines));
  if (shown.length === 0) context.log.say('info', 'Nothing found.');
  const clock = chosenClock(context);
  const originOf = (hit: ShownHit): (string | undefined)[] => [
    clock(hit.timestamp),
    catalog.badgeOf(hit.sessionId),
  ];
  return context.out.data(shown, () =>
    shown.flatMap((hit) => drawHit(context, hit, originOf(hit), contextLines)),
  );
}

/** For `--count` and `--files-only`. */
function printSessions(
  { out, log }: Context,
  catalog: Catalog,
  hits: Iterable<Hit>,
  flags: Flags,
): Promise<void> {
  const counts = countValues(Array.from(hits, ({ sessionId }) => sessionId));
  const sessions = counts.map(([sessionId, count]) => {
    const files = catalog.inputOf(sessionId)?.files ?? [];
    const transcript = files.find(({ role }) => role === 'transcript') ?? files[0];
    const title = titleOf(catalog, sessionId);
    const agent = catalog.agentOf(sessionId).id;
    return { sessionId, title, file: transcript?.path ?? '', count, agent };
  });
  if (sessions.length === 0) log.say('info', 'Nothing found.');
  if (!flags.count) return out.data(sessions, () => sessions.map(({ file }) => out.paint(file)));

  const rows = sessions.map((one) => [shortId(one.sessionId), String(one.count), one.title]);
  return out.data(sessions, () => out.table({ headings: ['Id>', 'Hits>', 'Title'], rows }));
}

/** Whether the flags ask for what only the exact search does. */
function isExactOnly(flags: Flags): boolean {
  const { regex, fuzzy, caseSensitive, count, filesOnly } = flags;
  return [regex, fuzzy, caseSensitive, count, filesOnly].includes(true);
}

/** Only the loose search covers titles, notes, memory and config, so their roles imply it. */
function isLoose(flags: Flags): boolean {
  const { loose, role } = flags;
  const isOfMessages = role === undefined || ROLES.some((known) => known === role);
  if (isOfMessages) return loose === true;
  if (!isExactOnly(flags)) return true;
  throw misuse(
    `"--role ${role}" works only with the loose search.`,
    'Leave out --regex, --fuzzy, --case-sensitive, --count and --files-only.',
  );
}

export async function search(context: Context, query: string, flags: Flags): Promise<void> {
  if (isLoose(flags)) {
    const { searchLoosely } = await import('./search-loose.ts');
    return searchLoosely(context, query, flags);
  }

  const matcher = createMatcher(query, flags);
  return reading(context, async (catalog) => {
    const sessions = selected(context, catalog, flags);
    const isWanted = passageFilter(catalog, flags, context.now());
    const hits = findHits(catalog, sessions, matcher, isWanted);
    if (flags.count || flags.filesOnly) return printSessions(context, catalog, hits, flags);

    const first = firstHits(context, hits, flags.limit);
    const isForPerson = context.effects.stdout.isTTY && !context.options.json;
    if (first.length > 0 || !isForPerson || isExactOnly(flags)) {
      return printHits(context, catalog, first, flags.context);
    }
    const { printNearHits } = await import('./search-loose.ts');
    return printNearHits(context, catalog, query, flags);
  });
}
