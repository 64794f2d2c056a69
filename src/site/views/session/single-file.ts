import { MAIN_THREAD } from '../../../model/session.ts';
import { threadTitle } from '../../../session/display/items.ts';
import type { SessionHeader } from './header.ts';
import type { SessionPages } from './pages.ts';
import { type TurnView, turnViews } from './turns.ts';

export interface SingleFileView {
  header: SessionHeader;
  contents: { href: string; text: string }[];
  threads: { id: string; title?: string; turns: TurnView[] }[];
}

/** A whole session on one page, its subagents after it. */
export function singleFileView(pages: SessionPages): SingleFileView {
  const { session, layout } = pages.opened;
  const context = pages.selfContained(true, ({ threadId }) => `#agent-${threadId}`);
  const slicesOf = (id: string): Parameters<typeof turnViews>[0] =>
    layout.pages.filter(({ thread }) => thread.id === id).flatMap(({ slices }) => slices);
  const prompts = slicesOf(MAIN_THREAD).flatMap(({ turn, lead: [opener] }) =>
    opener && !turn.abandoned && opener.kind !== 'event' ? { turn, opener } : [],
  );
  return {
    header: { ...pages.header, relatives: [], config: undefined },
    contents: prompts.map(({ turn, opener }) => ({
      href: `#${opener.anchor}`,
      text: `${turn.number}. ${threadTitle({ id: '', turns: [turn] })}`,
    })),
    threads: session.threads.map((thread) => ({
      id: `agent-${thread.id}`,
      title: thread.subagent && threadTitle(thread),
      turns: turnViews(slicesOf(thread.id), context),
    })),
  };
}
