import { MAIN_THREAD } from '../../../model/session.ts';
import { threadTitle, turnTitle } from '../../../session/display/items.ts';
import type { Slice } from '../../../session/display/pages.ts';
import type { WholeSessionView } from '../../content/session-page.ts';
import type { SessionPages } from './pages.ts';
import { turnViews } from './turns.ts';

function threadAnchor(threadId: string): string {
  return `agent-${threadId}`;
}

/** The turns that someone began, and that were not rewound. */
export function contentsOf({ opened }: SessionPages): WholeSessionView['contents'] {
  const main = opened.session.threads.find(({ id }) => id === MAIN_THREAD);
  return (main?.turns ?? []).flatMap((turn) => {
    const { opener, abandoned, number } = turn;
    if (!opener || opener.kind === 'event' || abandoned) return [];
    return { anchor: opener.anchor, text: `${number}. ${turnTitle(turn, 100)}` };
  });
}

/** A whole session in one piece of HTML, its subagents after it. */
export function wholeSessionView(pages: SessionPages): WholeSessionView {
  const { session, layout } = pages.opened;
  const context = pages.selfContained({
    primary: true,
    subagentHref: ({ threadId }) => `#${threadAnchor(threadId)}`,
  });
  const slicesOf = (id: string): Slice[] =>
    layout.pages.filter(({ thread }) => thread.id === id).flatMap(({ slices }) => slices);
  return {
    header: { ...pages.header, relatives: [], config: undefined },
    contents: contentsOf(pages),
    threads: session.threads.map((thread) => ({
      id: threadAnchor(thread.id),
      title: thread.subagent && threadTitle(thread),
      turns: turnViews(slicesOf(thread.id), context),
    })),
  };
}
