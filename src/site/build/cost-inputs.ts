import { groupBy, unique } from '../../base/collections.ts';
import { zoneKey } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type PeriodUsage, wholeUsageByPeriod } from '../../catalog/queries/period-usage.ts';
import { projectIdentifier } from '../../catalog/queries/usage-groups.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import { costUrl } from '../../session/site-urls.ts';
import { isPartial, periodLinks } from '../views/cost-page.ts';

/** Each period's page with what it is made from, so that a new message renders only a few. */
export function costPageInputs(catalog: Catalog): { path: string; inputs: unknown }[] {
  const { time_zone: timeZone, prices } = catalog.settings;
  const common = [zoneKey(timeZone), prices];
  const projectOf = projectIdentifier(catalog);
  const shareOf = (id: string, own: UsageRow[]): unknown => {
    const { fingerprint, title } = catalog.summary(id) ?? {};
    const about = [id, title, own[0] && projectOf(own[0])];
    if (!isPartial(catalog, id, own)) return [about, fingerprint, totalSpend(own)];
    // A long session's earlier days must not be rendered again for each new message.
    const turns = unique(own.map(({ turn = -1 }) => catalog.billedTurns(id)[turn]));
    return [about, own, turns];
  };
  const sessionsOf = ({ rows }: PeriodUsage): unknown[] =>
    [...groupBy(rows, ({ sessionId }) => sessionId)].map(([id, own]) => shareOf(id, own));
  return Object.values(wholeUsageByPeriod(catalog))
    .flat()
    .map((period) => ({
      path: costUrl(period),
      inputs: [common, periodLinks(catalog, period), sessionsOf(period)],
    }));
}
