import type { Catalog } from '../../catalog/catalog.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { shortId } from '../../model/ids.ts';
import { caveatsOf, quotedList } from '../../search/ranking/caveats.ts';
import type { Sort } from '../../search/ranking/score.ts';
import { parseLooseQuery } from '../../search/ranking/wanted.ts';
import type { SearchRole } from '../../search/ranking/word-index.ts';
import { type FoundTurn, searchArchive, type SearchResult } from '../../search/search-archive.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { commandForHit, paintMatches, sourceName } from '../common/hit-lines.ts';
import { noteCommand } from '../common/next-commands.ts';
import { reading } from '../common/sessions.ts';

export interface LooseFlags extends Filter {
  role?: SearchRole;
  sort?: Sort;
  limit: number;
}

interface ShownTurn extends FoundTurn {
  /** The command that prints it. */
  show?: string;
}

/** As many as fit on a screen or two, since nobody asked for them. */
const MAX_NEAR_HITS = 10;
const INDENT = '  ';

function commandFor(context: Context, catalog: Catalog, hit: FoundTurn): string | undefined {
  const { sessionId, note } = hit;
  if (note !== undefined) return noteCommand(context, note);
  if (sessionId === undefined) return undefined;
  return commandForHit(context, catalog, { ...hit, sessionId, text: hit.excerpt });
}

function drawHeading({ out }: Context, catalog: Catalog, hit: ShownTurn): string {
  const { sessionId, title, project } = hit;
  const origin = [project, catalog.badgeOf(sessionId)].filter(Boolean).join(' · ');
  const id = sessionId && out.paint(shortId(sessionId), 'yellow');
  return [id, out.paint(title, 'bold'), origin && out.paint(origin, 'dim')]
    .filter(Boolean)
    .join(' ');
}

function drawTurn({ out }: Context, hit: ShownTurn, time: string): string[] {
  const { turn, subagent, excerpt, matches, missing, show } = hit;
  const facts = [
    turn !== undefined && `turn ${turn}`,
    subagent && 'subagent',
    sourceName(hit),
    time,
    missing.length > 0 && `lacks ${quotedList(missing)}`,
  ];
  const lines = [
    out.paint(facts.filter(Boolean).join(' · '), 'dim'),
    paintMatches(excerpt, matches, out.paint),
  ];
  if (show !== undefined) lines.push(out.paint(show, 'cyan'));
  return [...lines.map((line) => INDENT + line), ''];
}

/** The turns of one session stand under one heading. */
function drawHits(context: Context, catalog: Catalog, hits: readonly ShownTurn[]): string[] {
  const clock = chosenClock(context);
  let lastHeading = '';
  return hits.flatMap((hit) => {
    const heading = drawHeading(context, catalog, hit);
    const lines = drawTurn(context, hit, clock(hit.timestamp));
    if (heading !== lastHeading) lines.unshift(heading);
    lastHeading = heading;
    return lines;
  });
}

function find(
  { now, machine, log }: Context,
  catalog: Catalog,
  query: string,
  flags: LooseFlags,
): Promise<SearchResult> {
  return searchArchive(catalog, {
    query,
    filter: flags,
    selecting: { now: now(), cwd: machine.cwd },
    role: flags.role,
    sort: flags.sort,
    limit: flags.limit,
    progress: log.progress,
  }).finally(() => log.clearProgress());
}

/** A pager would hide standard error, so a person gets the remarks above the hits. */
function print(
  context: Context,
  catalog: Catalog,
  hits: readonly FoundTurn[],
  remarks: readonly string[],
): Promise<void> {
  const { out, log, effects, options } = context;
  const shown = hits.map((hit) => ({ ...hit, show: commandFor(context, catalog, hit) }));
  const isAbove = effects.stdout.isTTY && !options.json && hits.length > 0 && remarks.length > 0;
  if (!isAbove) for (const remark of remarks) log.say('info', remark);
  const above = isAbove ? [...remarks.map((remark) => out.paint(remark)), ''] : [];
  return out.data(shown, () => [...above, ...drawHits(context, catalog, shown)]);
}

export function searchLoosely(context: Context, query: string, flags: LooseFlags): Promise<void> {
  return reading(context, async (catalog) => {
    const result = await find(context, catalog, query, flags);
    const remarks = caveatsOf(result);
    if (result.hits.length === 0) remarks.unshift('Nothing found.');
    if (result.hasMore) {
      remarks.push('There are more hits. Raise --limit to see them.');
    }
    return print(context, catalog, result.hits, remarks);
  });
}

/** For a person whose exact search has found nothing. */
export async function printNearHits(
  context: Context,
  catalog: Catalog,
  query: string,
  flags: LooseFlags,
): Promise<void> {
  const limit = Math.min(flags.limit, MAX_NEAR_HITS);
  const hasWords = parseLooseQuery(query).wanted.length > 0;
  const result = hasWords ? await find(context, catalog, query, { ...flags, limit }) : undefined;
  if (!result?.hits.length) return print(context, catalog, [], ['Nothing found.']);
  const reason = 'No message has exactly that. These are the nearest, as --loose finds them.';
  return print(context, catalog, result.hits, [reason, ...caveatsOf(result)]);
}
