import * as z from 'zod';
import { type PeriodUsage, wholeUsageByPeriod } from '../src/catalog/queries/period-usage.ts';
import { costUrl } from '../src/session/site-urls.ts';
import { costPageSchema } from '../src/site/content/cost-page.ts';
import { costPage } from '../src/site/views/cost-page.ts';
import type { Site } from '../src/site/views/site.ts';
import { liveCollection } from './loader.ts';

function periodsOf({ catalog }: Site): PeriodUsage[] {
  return Object.values(wholeUsageByPeriod(catalog)).flat();
}

/** Each day, week and month that has usage, by the address of its page. */
export const costs = liveCollection({
  name: 'costs',
  schema: z.object({ url: z.string(), page: costPageSchema.optional() }),
  idOf: ({ url }) => url,
  list: (site) => periodsOf(site).map((period) => ({ url: costUrl(period) })),
  load(site, url) {
    const period = periodsOf(site).find((one) => costUrl(one) === url);
    return period && { url, page: costPage(site.catalog, period) };
  },
});
