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
  return threads.flatMap((thread) =>
    thread.turns.flatMap((turn) => turnItems(turn).map((item) => ({ item, turn, thread }))),
  );
}

export function placedCalls(threads: readonly Thread[]): Placed<ToolCall>[] {
  return placedItems(threads).filter((placed): placed is Placed<ToolCall> => isCall(placed.item));
}

/** What was last typed before each turn. A notification or a compaction carries on the request before it. */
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
