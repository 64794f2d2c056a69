import { sessionSummarySchema } from '../src/model/summary.ts';
import { sessionPageSchema, wholeSessionSchema } from '../src/site/content/session-page.ts';
import { wholeSessionView } from '../src/site/views/session/whole.ts';
import { liveCollection } from './loader.ts';

/** Newest first. */
export const sessions = liveCollection({
  name: 'sessions',
  schema: sessionSummarySchema.extend({
    /** The page that was asked for. */
    page: sessionPageSchema.optional(),
    /** All of it, when no page was named. */
    whole: wholeSessionSchema.optional(),
  }),
  idOf: ({ id }) => id,
  list: ({ catalog }) => catalog.sessions,
  load(site, id, file) {
    const summary = site.catalog.summary(id);
    if (!summary) return undefined;
    const pages = site.sessionPages(id);
    if (file === '') return { ...summary, whole: wholeSessionView(pages) };
    return { ...summary, page: pages.view(file) };
  },
});
