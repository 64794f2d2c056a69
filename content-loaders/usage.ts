import { totalsSchema, usagePageSchema } from '../src/site/content/usage-page.ts';
import { totalsOf, usagePage } from '../src/site/views/usage.ts';
import { liveCollection } from './loader.ts';

/** One entry, `all`, for the whole site. */
export const usage = liveCollection({
  name: 'usage',
  schema: totalsSchema.extend({ page: usagePageSchema.optional() }),
  idOf: () => 'all',
  list: (site) => [totalsOf(site)],
  load(site, _id, page) {
    return { ...totalsOf(site), page: page === '' ? undefined : usagePage(site.stats()) };
  },
});
