import type { Item, Thread } from '../model/session.ts';
import { type Placed, placedItems } from '../session/display/open-session.ts';

/**
 * Whether the user said this to the agent. A brief and an approved plan are the agent's own words,
 * and a command such as `/model`, which the agent never answers, is said only to the program.
 */
export function isSaidByUser({ item, turn }: Placed): boolean {
  if (item.kind === 'prompt') return item.via !== 'agent' && item.via !== 'plan';
  if (item.kind !== 'command') return false;
  if (item.expansion !== '') return true;
  return item === turn.opener && turn.items.some(({ kind }) => kind === 'reply' || kind === 'call');
}

function isRequest(placed: Placed): boolean {
  const { item, turn } = placed;
  const isApprovedPlan = item.kind === 'prompt' && item.via === 'plan';
  return item === turn.opener && (isApprovedPlan || isSaidByUser(placed));
}

/**
 * What the user had last asked for at an item. In a subagent's thread, that is what they had asked
 * when the subagent was started.
 */
export function requestFinder(threads: readonly Thread[]): (placed: Placed) => Item | undefined {
  const main = placedItems(threads.filter(({ subagent }) => !subagent));
  const byAnchor = new Map<string, Item | undefined>();
  let request: Item | undefined;
  for (const placed of main) {
    if (isRequest(placed)) request = placed.item;
    byAnchor.set(placed.item.anchor, request);
  }

  const requestBehind = (thread: Thread, visited: readonly Thread[]): Item | undefined => {
    const start = thread.subagent?.startedBy;
    const parent = threads.find(({ id }) => id === start?.threadId);
    if (start && parent && !parent.subagent) return byAnchor.get(start.anchor);
    if (parent && !visited.includes(parent)) return requestBehind(parent, [...visited, thread]);
    // No call is known to have started it, so its time decides.
    const began = thread.turns[0]?.opener?.timestamp ?? '';
    const before = main.findLast(({ item }) => item.timestamp && item.timestamp <= began);
    return before && byAnchor.get(before.item.anchor);
  };
  return ({ item, thread }) =>
    thread.subagent ? requestBehind(thread, []) : byAnchor.get(item.anchor);
}
