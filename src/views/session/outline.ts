import type { SessionInsights } from '../../insights/session-insights.ts';
import { isWebUrl } from '../../markup/links.ts';
import { groupBy } from '../../model/collections.ts';
import { formatTokens } from '../../model/format.ts';
import { isCall, type Thread, turnItems } from '../../model/session.ts';
import { type ApiResponse, promptTokens } from '../../model/usage.ts';
import { isFailure } from '../../reading/fold.ts';
import { turnTitle } from '../../reading/items.ts';
import type { OpenSession } from '../../reading/open-session.ts';
import { type Page, sliceItems } from '../../reading/pages.ts';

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

export function outlineOf(page: Page, opened: OpenSession, { commits, pullRequests }: SessionInsights): OutlineEntry[] {
  const { layout, urlOf } = opened;
  const landmarks = groupBy(
    [
      ...commits.map((commit) => ({ ...commit, text: commit.hash.slice(0, 7), title: commit.subject })),
      ...pullRequests.map((request) => ({
        ...request,
        text: `PR ${/#\d+$/.exec(request.name)?.[0] ?? ''}`,
        title: request.name,
      })),
    ],
    ({ url }) => url,
  );
  const pages = layout.pages.filter(({ thread }) => thread === page.thread);
  const listsAll = page.thread.turns.length <= WHOLE_OUTLINE;
  const entries: OutlineEntry[] = [];
  for (const { slices, file, number } of pages) {
    const isListed = listsAll || file === page.file;
    if (!isListed && Math.abs(number - page.number) < 20)
      entries.push({ href: file, title: `Page ${number}`, failures: 0, marks: [] });
    for (const slice of isListed ? slices.filter(({ resumed, turn }) => !resumed && !turn.abandoned) : []) {
      const { turn } = slice;
      const failures = turn.items.filter(isCall).filter(isFailure).length;
      const marks = turnItems(turn).flatMap((item) =>
        (landmarks.get(urlOf(item)) ?? []).map(({ text, title, forgeUrl }) => ({
          text,
          title,
          href: isWebUrl(forgeUrl) ? forgeUrl : layout.href(item.anchor),
        })),
      );
      const previous = entries.at(-1);
      if (turn.opener && turn.opener.kind !== 'event') {
        const href = layout.href(sliceItems(slice)[0]?.anchor ?? '');
        entries.push({
          href,
          number: turn.opener.kind === 'compaction' ? undefined : turn.number,
          title: turnTitle(turn, 80),
          failures,
          marks,
        });
      } else if (previous)
        Object.assign(previous, { failures: previous.failures + failures, marks: [...previous.marks, ...marks] });
    }
  }
  return entries;
}

export interface ContextChart {
  /** An SVG path in a box of 100 by 20. */
  path: string;
  peak: string;
}

const CHART_POINTS = 100;

/** The size of each request's prompt, in order. */
export function contextChart(thread: Thread, responses: readonly ApiResponse[]): ContextChart | undefined {
  const sizes = responses.filter(({ threadId }) => threadId === thread.id).map(({ tokens }) => promptTokens(tokens));
  const peak = sizes.reduce((a, b) => Math.max(a, b), 0);
  if (sizes.length < 3 || peak === 0) return undefined;
  const count = Math.min(CHART_POINTS, sizes.length);
  const points = Array.from({ length: count }, (_, n) => {
    const size = sizes[Math.round((n * (sizes.length - 1)) / (count - 1))] ?? 0;
    return `${Math.round((100 * n) / (count - 1))} ${(20 - (19 * size) / peak).toFixed(1)}`;
  });
  return { path: `M0 20L${points.join(' ')} 100 20Z`, peak: formatTokens(peak) };
}
