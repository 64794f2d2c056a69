import { ensure } from '../../../base/collections.ts';
import { formatCost, formatNumber } from '../../../base/format.ts';
import { type Pricer, totalSpend } from '../../../insights/cost.ts';
import type { Item } from '../../../model/session.ts';
import type { ApiResponse } from '../../../model/usage.ts';
import type { PageDetails } from '../../browser-data/message-details.ts';

type Rows = Record<string, string | undefined>;

function responseRows(response: ApiResponse, priceOf: Pricer): Rows {
  const { input, output, cacheCreation, cacheRead } = response.tokens;
  const { costUsd, unpriced } = totalSpend(priceOf(response));
  const tokens = Object.entries({
    in: input,
    out: output,
    'written to cache': cacheCreation,
    'read from cache': cacheRead,
  });
  return {
    Model: response.model,
    Tokens: tokens.map(([name, count]) => `${formatNumber(count)} ${name}`).join(', '),
    Cost: formatCost(costUsd, unpriced),
    Stop: response.stopReason,
    Message: response.id,
    Request: response.requestId,
  };
}

export function pageDetails(
  items: readonly Item[],
  responses: ReadonlyMap<string, ApiResponse>,
  priceOf: Pricer,
): PageDetails {
  const shared: PageDetails['shared'] = [];
  const positions = new Map<string, number>();
  const share = (key: string, rows: () => Rows): number =>
    ensure(
      positions,
      key,
      () =>
        shared.push(
          Object.entries(rows()).filter((row): row is [string, string] => row[1] !== undefined),
        ) - 1,
    );

  const entries = items.map(
    ({ anchor, timestamp = '', facts: { parentId = '', responseId = '', version, branch } }) => {
      const response = responses.get(responseId);
      const own = response ? [share(responseId, () => responseRows(response, priceOf))] : [];
      return [
        anchor,
        [
          timestamp,
          parentId,
          ...own,
          share(`${version ?? ''} ${branch ?? ''}`, () => ({ Version: version, Branch: branch })),
        ],
      ];
    },
  );
  return { shared, items: Object.fromEntries(entries) as PageDetails['items'] };
}
