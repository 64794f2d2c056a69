import { ensure, groupBy } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import { isChange } from '../../../insights/file-activity.ts';
import type { SessionInsights } from '../../../insights/session-insights.ts';
import {
  isCall,
  type Item,
  type Session,
  type Thread,
  type Turn,
  turnItems,
} from '../../../model/session.ts';
import { wentWrong } from '../../../session/display/fold.ts';
import { turnTitle } from '../../../session/display/items.ts';
import { type OpenSession, placedCalls } from '../../../session/display/open-session.ts';
import { type Page, type Slice, sliceItems } from '../../../session/display/pages.ts';
import { meaningOf } from '../../../session/display/short-prompts.ts';
import type { ConversationView, OutlineRow } from '../../content/session-page.ts';
import { isWebUrl } from '../../markup/links.ts';

/** Up to this many turns, a thread's open pages list all of them. Others list only their own. */
const WHOLE_OUTLINE = 150;
const NEAR_PAGES = 20;
const OUTLINED_FILES = 12;

interface TurnRow extends OutlineRow {
  /** Nobody typed the turn, so it counts towards the row before it. */
  continues?: boolean;
}

/** A commit or a pull request. */
interface Landmark {
  text: string;
  title: string;
  url: string;
  forgeUrl?: string;
}

function joined(turns: readonly TurnRow[]): OutlineRow[] {
  const rows: OutlineRow[] = [];
  for (const { continues, ...row } of turns) {
    const previous = rows.at(-1);
    if (!continues) {
      rows.push(row);
    } else if (previous) {
      previous.failures += row.failures;
      previous.marks = [...previous.marks, ...row.marks];
    }
  }
  return rows;
}

function landmarksOf({ commits, pullRequests }: SessionInsights): Landmark[] {
  const pullRequestMarks = pullRequests.map((one) => {
    const [repository = '', number] = one.name.split('#');
    return { ...one, text: number ? `PR #${number}` : 'PR', title: repository };
  });
  return [
    ...commits.map((one) => ({
      ...one,
      text: one.hash.slice(0, 7) || 'commit',
      title: one.subject,
    })),
    ...pullRequestMarks,
  ];
}

/** For each turn, the last one before it in which the agent said something that still stands. */
function turnsBefore({ threads }: Session): Map<Turn, Turn | undefined> {
  const before = new Map<Turn, Turn | undefined>();
  for (const { turns } of threads) {
    let last: Turn | undefined;
    for (const turn of turns) {
      before.set(turn, last);
      if (!turn.abandoned && turn.items.some(({ kind }) => kind === 'reply')) last = turn;
    }
  }
  return before;
}

/** Gives the outline for any page of a session. A page's turns are summed up only once. */
export function outliner(
  { session, layout, urlOf }: OpenSession,
  insights: SessionInsights,
  failuresBelow: ReadonlyMap<Turn, number>,
): (page: Page, isClosed: boolean) => OutlineRow[] {
  const landmarks = groupBy(landmarksOf(insights), ({ url }) => url);
  const pagesByThread = groupBy(layout.pages, ({ thread }) => thread);
  const turnBefore = turnsBefore(session);
  const rowsByPage = new Map<Page, TurnRow[]>();

  function marksOf(item: Item): OutlineRow['marks'] {
    return (landmarks.get(urlOf(item)) ?? []).map(({ text, title, forgeUrl }) => {
      const href = isWebUrl(forgeUrl) ? forgeUrl : layout.href(item.anchor);
      return { text, title, href };
    });
  }

  function rowOf(slice: Slice): TurnRow {
    const { turn } = slice;
    return {
      href: layout.href(sliceItems(slice)[0]?.anchor ?? ''),
      number: turn.opener?.kind === 'compaction' ? undefined : turn.number,
      title: turnTitle(turn, 80),
      meaning: meaningOf(turn, turnBefore.get(turn)),
      failures: turn.items.filter(isCall).filter(wentWrong).length + (failuresBelow.get(turn) ?? 0),
      marks: turnItems(turn).flatMap(marksOf),
      continues: !turn.opener || turn.opener.kind === 'event',
    };
  }

  /** How a page appears in the outline of the current one: by its turns, as a link, or not. */
  function rowsOf(page: Page, current: Page, isClosed: boolean): TurnRow[] {
    if (page === current || (!isClosed && page.thread.turns.length <= WHOLE_OUTLINE)) {
      const begun = page.slices.filter(({ resumed, turn }) => !resumed && !turn.abandoned);
      return ensure(rowsByPage, page, () => begun.map(rowOf));
    }
    if (Math.abs(page.number - current.number) >= NEAR_PAGES) return [];
    return [{ href: page.file, title: `Page ${page.number}`, failures: 0, marks: [] }];
  }

  return (current, isClosed) => {
    const pages = pagesByThread.get(current.thread) ?? [];
    return joined(pages.flatMap((page) => rowsOf(page, current, isClosed)));
  };
}

/** The files that some threads changed most often, each with a link to its first change. */
export function changedFilesOf(
  { viewOf, layout }: OpenSession,
  threads: readonly Thread[],
): ConversationView['changedFiles'] {
  const changes = placedCalls(threads).flatMap(({ item }) => {
    const files = viewOf(item).files.filter(isChange);
    return files.map(({ path }) => ({ path, anchor: item.anchor }));
  });
  return [...groupBy(changes, ({ path }) => path)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, OUTLINED_FILES)
    .map(([path, [first]]) => ({ text: baseName(path), href: layout.href(first?.anchor ?? '') }));
}
