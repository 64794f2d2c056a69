import type { Item } from '../model/session.ts';
import type { Placed } from '../session/display/open-session.ts';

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

export function isRefusal(item: Item | undefined): boolean {
  return item?.kind === 'call' && item.outcome === 'refused';
}

export function isInterruption(item: Item | undefined): boolean {
  return item?.kind === 'event' && item.type === 'interruption';
}
