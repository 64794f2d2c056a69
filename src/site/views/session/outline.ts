import { ensure, groupBy } from '../../../base/collections.ts';
import { formatTokens } from '../../../base/format.ts';
import type { SessionInsights } from '../../../insights/session-insights.ts';
import { isCall, turnItems } from '../../../model/session.ts';
import { type ApiResponse, promptTokens } from '../../../model/usage.ts';
import { isFailure } from '../../../session/display/fold.ts';
import { turnTitle } from '../../../session/display/items.ts';
import type { OpenSession } from '../../../session/display/open-session.ts';
import { type Page, type Slice, sliceItems } from '../../../session/display/pages.ts';
import { isWebUrl } from '../../markup/links.ts';

export interface OutlineEntry {
  href: string;
  /** Absent for a compaction, and for a link to another page. */
  number?: number;
  title: string;
  failures: number;
  /** Commits and pull requests. `href` leads to the forge when that is known. */
  marks: { text: string; title: string; href: string }[];
}

/** Up to this many turns, every page of a thread lists all of them. Beyond it, only its own. */
const WHOLE_OUTLINE = 150;
const NEAR_PAGES = 20;

/** A turn that nobody typed continues the entry before it. */
type TurnEntry = OutlineEntry & { continues?: boolean };

function joined(turns: readonly TurnEntry[]): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  for (const { continues, ...entry } of turns) {
    const previous = entries.at(-1);
    if (!continues) entries.push(entry);
    else if (previous)
      Object.assign(previous, {
        failures: previous.failures + entry.failures,
        marks: [...previous.marks, ...entry.marks],
      });
  }
  return entries;
}

/** Gives the outline for any page of a session. Each page's turns are summed up once, however many pages list them. */
export function outliner(
  opened: OpenSession,
  { commits, pullRequests }: SessionInsights,
): (page: Page) => OutlineEntry[] {
  const { layout, urlOf } = opened;
  const landmarks = groupBy(
    [
      ...commits.map((commit) => ({
        ...commit,
        text: commit.hash.slice(0, 7),
        title: commit.subject,
      })),
      ...pullRequests.map((request) => ({
        ...request,
        text: `PR ${/#\d+$/.exec(request.name)?.[0] ?? ''}`,
        title: request.name,
      })),
    ],
    ({ url }) => url,
  );
  const entryOf = (slice: Slice): TurnEntry => {
    const { turn } = slice;
    return {
      href: layout.href(sliceItems(slice)[0]?.anchor ?? ''),
      number: turn.opener?.kind === 'compaction' ? undefined : turn.number,
      title: turnTitle(turn, 80),
      failures: turn.items.filter(isCall).filter(isFailure).length,
      marks: turnItems(turn).flatMap((item) =>
        (landmarks.get(urlOf(item)) ?? []).map(({ text, title, forgeUrl }) => ({
          text,
          title,
          href: isWebUrl(forgeUrl) ? forgeUrl : layout.href(item.anchor),
        })),
      ),
      continues: !turn.opener || turn.opener.kind === 'event',
    };
  };
  const byThread = groupBy(layout.pages, ({ thread }) => thread);
  const byPage = new Map<Page, TurnEntry[]>();
  const entriesOf = (page: Page): TurnEntry[] =>
    ensure(byPage, page, () =>
      page.slices.filter(({ resumed, turn }) => !resumed && !turn.abandoned).map(entryOf),
    );

  return (page) =>
    joined(
      (byThread.get(page.thread) ?? []).flatMap((other) => {
        if (other === page || page.thread.turns.length <= WHOLE_OUTLINE) return entriesOf(other);
        const link = { href: other.file, title: `Page ${other.number}`, failures: 0, marks: [] };
        return Math.abs(other.number - page.number) < NEAR_PAGES ? link : [];
      }),
    );
}

export interface ContextChart {
  /** An SVG path in a box of 100 by 20. */
  path: string;
  peak: string;
}

const CHART_POINTS = 100;

/** The size of each request's prompt, in order. */
export function contextChart(responses: readonly ApiResponse[]): ContextChart | undefined {
  const sizes = responses.map(({ tokens }) => promptTokens(tokens));
  const peak = sizes.reduce((a, b) => Math.max(a, b), 0);
  if (sizes.length < 3 || peak === 0) return undefined;
  const count = Math.min(CHART_POINTS, sizes.length);
  const points = Array.from({ length: count }, (_, n) => {
    const size = sizes[Math.round((n * (sizes.length - 1)) / (count - 1))] ?? 0;
    return `${Math.round((100 * n) / (count - 1))} ${(20 - (19 * size) / peak).toFixed(1)}`;
  });
  return { path: `M0 20L${points.join(' ')} 100 20Z`, peak: formatTokens(peak) };
}
