import {
  isCall,
  type Item,
  type Session,
  type Thread,
  type ToolCall,
  type Turn,
  turnItems,
} from '../../model/session.ts';
import type { CallViews } from '../tools/describe.ts';
import type { Layout } from './pages.ts';

/** A session with its calls described and its pages laid out. */
export interface OpenSession {
  session: Session;
  viewOf: CallViews;
  layout: Layout;
  /** From the site's root. */
  urlOf: (item: { anchor: string }) => string;
}

export interface Placed<Kept extends Item = Item> {
  item: Kept;
  turn: Turn;
  thread: Thread;
}

export function placedItems(threads: readonly Thread[]): Placed[] {
  const placed: Placed[] = [];
  for (const thread of threads) {
    for (const turn of thread.turns) {
      for (const item of turnItems(turn)) placed.push({ item, turn, thread });
    }
  }
  return placed;
}

export function placedCalls(threads: readonly Thread[]): Placed<ToolCall>[] {
  return placedItems(threads).filter((placed): placed is Placed<ToolCall> => isCall(placed.item));
}

/** A copy of a thread with only some of its items. What opens a turn always stays. */
export function withItemsKept(thread: Thread, isKept: (item: Item) => boolean): Thread {
  const turns = thread.turns.map((turn) => ({ ...turn, items: turn.items.filter(isKept) }));
  return { ...thread, turns };
}

/**
 * For each turn, the prompt or command that it works on. A turn that a notification or a compaction
 * opened carries on with the request before it.
 */
export function requestsOf(threads: readonly Thread[]): Map<Turn, Item | undefined> {
  const requests = new Map<Turn, Item | undefined>();
  for (const thread of threads) {
    let request: Item | undefined;
    for (const turn of thread.turns) {
      if (turn.opener?.kind === 'prompt' || turn.opener?.kind === 'command') request = turn.opener;
      requests.set(turn, request);
    }
  }
  return requests;
}
