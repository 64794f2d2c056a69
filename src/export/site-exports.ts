import { type OpenSession, withItemsKept } from '../session/display/open-session.ts';
import type { SiteExports } from '../site/build/exports.ts';
import { conversationJson } from './json-shapes/conversation.ts';

/** What was said, without the work: the pages have that, and `scrollback export` gives all. */
function withoutWork(opened: OpenSession): OpenSession {
  const mainOnly = opened.session.threads.slice(0, 1);
  const threads = mainOnly.map((thread) => withItemsKept(thread, ({ kind }) => kind === 'reply'));
  return { ...opened, session: { ...opened.session, threads } };
}

export const siteExports: SiteExports = {
  async markdown(summary, opened) {
    // A build that finds nothing changed never needs the writer.
    const { sessionMarkdown } = await import('./markdown.ts');
    const pieces = sessionMarkdown({ summary, opened: withoutWork(opened) }, true);
    return [...pieces].join('');
  },
  conversation: conversationJson,
};
