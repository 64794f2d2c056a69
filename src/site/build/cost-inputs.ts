import { groupBy } from '../../base/collections.ts';
import { zoneKey } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type PeriodUsage, wholeUsageByPeriod } from '../../catalog/queries/period-usage.ts';
import { projectIdentifier } from '../../catalog/queries/usage-groups.ts';
import { totalSpend } from '../../insights/cost.ts';
import { costUrl } from '../../session/site-urls.ts';
import { periodLinks } from '../views/cost-page.ts';

/** Each period's page with what it is made from, so that a new message renders only a few. */
export function costPageInputs(catalog: Catalog): { path: string; inputs: unknown }[] {
  const { time_zone: timeZone, prices } = catalog.settings;
  const common = [zoneKey(timeZone), prices];
  const projectOf = projectIdentifier(catalog);
  const sessionsOf = ({ rows }: PeriodUsage): unknown[] =>
    [...groupBy(rows, ({ sessionId }) => sessionId)].map(([id, own]) => {
      const { fingerprint, title, costUsd } = catalog.summary(id) ?? {};
      return [id, fingerprint, title, costUsd, own[0] && projectOf(own[0]), totalSpend(own)];
    });
  return Object.values(wholeUsageByPeriod(catalog))
    .flat()
    .map((period) => ({
      path: costUrl(period),
      inputs: [common, periodLinks(catalog, period), sessionsOf(period)],
    }));
}
