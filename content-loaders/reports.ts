import { reportUrl } from '../src/session/site-urls.ts';
import { listedReportSchema, reportPageSchema } from '../src/site/content/report-page.ts';
import { listedReport, reportPage } from '../src/site/views/report.ts';
import { liveCollection } from './loader.ts';

/** The weeks and then the months, each newest first. An entry's id is its URL. */
export const reports = liveCollection({
  name: 'reports',
  schema: listedReportSchema.extend({ page: reportPageSchema.optional() }),
  idOf: ({ url }) => url,
  list: (site) => site.reportPeriods().map(listedReport),
  load(site, url) {
    const period = site.reportPeriods().find((one) => reportUrl(one) === url);
    return period && { ...listedReport(period), page: reportPage(site, period) };
  },
});
