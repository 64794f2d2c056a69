import { groupBy, sumOf, unique } from '../../../base/collections.ts';
import { formatCost, formatDuration, plural } from '../../../base/format.ts';
import { activeMs } from '../../../base/time.ts';
import { type Pricer, totalSpend } from '../../../insights/cost.ts';
import {
  isCall,
  type Session,
  type Thread,
  threadItems,
  type Turn,
} from '../../../model/session.ts';
import { totalTokens } from '../../../model/usage.ts';
import { wentWrong } from '../../../session/display/fold.ts';
import { threadTitle } from '../../../session/display/items.ts';
import type { OpenSession } from '../../../session/display/open-session.ts';
import { pageFile } from '../../../session/display/pages.ts';
import { modelName } from '../../../session/model-names.ts';
import type { SubagentCard, SubagentHeader } from '../../content/session-page.ts';

/** For each turn, how many calls failed in the subagents that it started, however indirectly. */
export function failuresBelow({ threads }: Session): Map<Turn, number> {
  const startedBy = groupBy(threads, ({ subagent }) => subagent?.startedBy?.anchor);
  const counts = new Map<Turn, number>();
  const inThread = ({ turns }: Thread): number =>
    sumOf(turns, (turn) => turn.items.filter(isCall).filter(wentWrong).length + below(turn));
  function below(turn: Turn): number {
    if (!counts.has(turn)) {
      // This also ends the search if damaged records make a circle.
      counts.set(turn, 0);
      const subagents = turn.items.flatMap(({ anchor }) => startedBy.get(anchor) ?? []);
      counts.set(turn, sumOf(subagents, inThread));
    }
    return counts.get(turn) ?? 0;
  }
  threads.forEach(inThread);
  return counts;
}

export function subagentCards(
  { threads, responses }: Session,
  priceOf: Pricer,
): Map<string, SubagentCard> {
  const byThread = groupBy(responses, ({ threadId }) => threadId);
  const cards = threads.slice(1).map((thread): SubagentCard => {
    const calls = threadItems(thread).filter(isCall);
    const failures = calls.filter(wentWrong).length;
    const spend = totalSpend((byThread.get(thread.id) ?? []).flatMap(priceOf));
    const facts = [
      thread.subagent?.type,
      plural(calls.length, 'call'),
      failures > 0 && `${failures} failed`,
      totalTokens(spend.tokens) > 0 && formatCost(spend.costUsd, spend.unpriced),
    ];
    return {
      threadId: thread.id,
      href: pageFile(thread.id),
      title: threadTitle(thread),
      facts: facts.flatMap((fact) => fact || []),
      unclaimed: !thread.subagent?.startedBy,
    };
  });
  return new Map(cards.map((card) => [card.threadId, card]));
}

/** What a subagent's page says of it, in place of its session's title and figures. */
export function subagentHeader(
  { session, layout }: OpenSession,
  thread: Thread,
  card: SubagentCard | undefined,
  sessionTitle: string,
): SubagentHeader {
  const { startedBy, rebuilt = false } = thread.subagent ?? {};
  const parent = session.threads.find(({ id }) => id === startedBy?.threadId);
  const items = threadItems(thread);
  const times = items.flatMap(({ timestamp }) => timestamp ?? []);
  const elapsed = activeMs(times);
  const models = unique(items.flatMap(({ facts }) => (facts.model ? modelName(facts.model) : [])));
  const duration = elapsed ? [formatDuration(elapsed)] : [];
  return {
    title: threadTitle(thread),
    started: times[0],
    facts: [...(card?.facts ?? []), ...duration, ...models],
    origin: {
      text: parent?.subagent ? threadTitle(parent) : sessionTitle,
      href: layout.href(startedBy?.anchor ?? ''),
    },
    rebuilt,
  };
}
