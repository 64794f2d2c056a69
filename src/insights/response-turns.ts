import { ensure, groupBy } from '../base/collections.ts';
import { type Item, type Session, type Thread, type Turn } from '../model/session.ts';
import type { ApiResponse } from '../model/usage.ts';
import { type Placed, placedItems } from '../session/display/open-session.ts';

type Place = Pick<Placed, 'thread' | 'turn'>;

/** The item by which a turn is dated and linked to. */
export function firstItem(turn: Turn): Item | undefined {
  return turn.opener ?? turn.items[0];
}

/** The last of some items that came by a time, or else the first. */
function latestBy(items: readonly Placed[], time: string | undefined): Placed | undefined {
  if (time === undefined) return items[0];
  const isEarlier = ({ item }: Placed): boolean =>
    item.timestamp !== undefined && item.timestamp <= time;
  return items.findLast(isEarlier) ?? items[0];
}

function openings(thread: Thread): Placed[] {
  return thread.turns.flatMap((turn) => {
    const item = firstItem(turn);
    return item ? { item, turn, thread } : [];
  });
}

/** By subagent, the calls and compactions that started or resumed it. */
function startersOf(threads: readonly Thread[], items: readonly Placed[]): Map<string, Placed[]> {
  const started = groupBy(threads, ({ subagent }) => subagent?.startedBy?.anchor);
  const starters = new Map<string, Placed[]>();
  for (const placed of items) {
    const { item, thread } = placed;
    const named = 'subagentIds' in item ? (item.subagentIds ?? []) : [];
    const ids = [...named, ...(started.get(item.anchor) ?? []).map(({ id }) => id)];
    for (const id of new Set(ids)) {
      if (id !== thread.id) ensure(starters, id, () => []).push(placed);
    }
  }
  return starters;
}

/**
 * Gives the turns that a response was made for: one in its own thread, then the turn that set that
 * thread going, and so on. The last is the one turn that it counts for in its session.
 *
 * A response that shows nothing, or whose subagent no call started, goes with the turn that was
 * under way. A total of many requests has no turn.
 */
export function turnFinder({ threads }: Session): (response: ApiResponse) => Turn[] {
  const items = placedItems(threads);
  const byResponse = groupBy(items, ({ item }) => item.facts.responseId);
  const starters = startersOf(threads, items);
  const openingsById = new Map(threads.map((thread) => [thread.id, openings(thread)]));
  const mainOpenings = openingsById.get(threads[0]?.id ?? '') ?? [];

  const ownPlace = ({ id, threadId, timestamp }: ApiResponse): Place | undefined => {
    const shown = byResponse.get(id) ?? [];
    const own = shown.find(({ thread }) => thread.id === threadId) ?? shown[0];
    return own ?? latestBy(openingsById.get(threadId) ?? [], timestamp);
  };

  return (response) => {
    if (response.isTotal) return [];
    const { timestamp } = response;
    const places: Place[] = [];
    let place = ownPlace(response);
    // Damaged records can make subagents start each other.
    const isNew = ({ thread }: Place): boolean => places.every((one) => one.thread !== thread);
    while (place && isNew(place)) {
      places.push(place);
      if (!place.thread.subagent) return places.map(({ turn }) => turn);
      place = latestBy(starters.get(place.thread.id) ?? [], timestamp);
    }
    const underWay = latestBy(mainOpenings, timestamp);
    return [...places, ...(underWay ? [underWay] : [])].map(({ turn }) => turn);
  };
}
