import type { OpenSession } from '../session/display/open-session.ts';
import type { SiteExports } from '../site/build/exports.ts';
import { conversationJson } from './json-shapes/conversation.ts';

/** What was said, without the work: the pages have that, and `scrollback export` gives all. */
function withoutWork(opened: OpenSession): OpenSession {
  const threads = opened.session.threads.slice(0, 1).map((thread) => ({
    ...thread,
    turns: thread.turns.map((turn) => ({
      ...turn,
      items: turn.items.filter(({ kind }) => kind === 'reply'),
    })),
  }));
  return { ...opened, session: { ...opened.session, threads } };
}

export const siteExports: SiteExports = {
  async markdown(summary, opened) {
    // A build that finds nothing changed never needs the writer.
    const { sessionMarkdown } = await import('./markdown.ts');
    return [...sessionMarkdown({ summary, opened: withoutWork(opened) }, true)].join('');
  },
  conversation: conversationJson,
};
