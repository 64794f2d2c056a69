import { oneLine, shorten } from '../base/text.ts';
import type { Correction, Failure } from '../model/failure.ts';
import type { ItemLink } from '../model/item-link.ts';
import { isCall, type Item, type Thread, type ToolCall } from '../model/session.ts';
import { isFailure } from '../session/display/fold.ts';
import { wordsOf } from '../session/display/items.ts';
import {
  type OpenSession,
  type Placed,
  placedItems,
  requestsOf,
} from '../session/display/open-session.ts';
import { CAUSE_NAMES } from './cause-names.ts';

export const QUOTE_LENGTH = 2000;
/** A call further on than this is no longer a reaction to the failure. */
const REACTION_ITEMS = 14;

export function linkTo(opened: OpenSession, item: Item): ItemLink {
  const key = `${item.anchor} ${item.timestamp ?? opened.session.id}`;
  return { key, sessionId: opened.session.id, url: opened.urlOf(item), timestamp: item.timestamp };
}

function isUsers(item: Item): boolean {
  return item.kind === 'command' || (item.kind === 'prompt' && item.via !== 'agent');
}

function isRetry(failed: ToolCall, later: ToolCall, { viewOf }: OpenSession): boolean {
  if (later.name !== failed.name) return false;
  const commandOf = (call: ToolCall): string | undefined =>
    viewOf(call).parts.flatMap((part) =>
      part.role === 'command' && 'text' in part ? part.text.slice(0, 30) : [],
    )[0];
  return (
    viewOf(later).target === viewOf(failed).target || (commandOf(later) ?? 0) === commandOf(failed)
  );
}

function followUpOf(
  failed: ToolCall,
  later: readonly Item[],
  opened: OpenSession,
): Failure['followUp'] {
  // Calls of the same response were made before the failure was known.
  const reactions = later.filter(
    ({ facts }) => facts.responseId === undefined || facts.responseId !== failed.facts.responseId,
  );
  const userAt = reactions.findIndex(isUsers);
  const own = userAt < 0 ? reactions : reactions.slice(0, userAt);
  const retries = own.filter(isCall).filter((call) => isRetry(failed, call, opened));
  const worked = retries.find(({ outcome }) => outcome === 'success');
  const [retry, other, user] = [worked ?? retries[0], own.find(isCall), reactions[userAt]];
  if (retry) return { kind: worked ? 'retry-worked' : 'retry-failed', url: opened.urlOf(retry) };
  if (other) return { kind: 'other-approach', url: opened.urlOf(other) };
  if (user)
    return {
      kind: 'user-stepped-in',
      url: opened.urlOf(user),
      words: shorten(wordsOf(user), QUOTE_LENGTH),
    };
  const reply = own.find(({ kind }) => kind === 'reply');
  return reply ? { kind: 'other-approach', url: opened.urlOf(reply) } : { kind: 'nothing' };
}

function following(placed: readonly Placed[], position: number): Item[] {
  return placed.slice(position + 1, position + 1 + REACTION_ITEMS).map(({ item }) => item);
}

function threadFailures(thread: Thread, opened: OpenSession): Failure[] {
  const placed = placedItems([thread]);
  const requests = requestsOf([thread]);
  let remark = '';
  return placed.flatMap(({ item, turn }, position) => {
    if (item.kind === 'reply' || item === turn.opener)
      remark = item.kind === 'reply' ? item.text : '';
    if (!isCall(item) || !isFailure(item)) return [];
    const { target, cause = 'other', errorLine = CAUSE_NAMES.refused } = opened.viewOf(item);
    return {
      ...linkTo(opened, item),
      tool: item.name,
      target,
      outcome: item.outcome,
      cause,
      message: errorLine,
      prompt: shorten(wordsOf(requests.get(turn)), QUOTE_LENGTH),
      remark: shorten(remark, QUOTE_LENGTH),
      followUp: followUpOf(item, following(placed, position), opened),
    };
  });
}

export function failuresOf(opened: OpenSession): Failure[] {
  return opened.session.threads.flatMap((thread) => threadFailures(thread, opened));
}

/** Where the user stopped the agent or took something back, with what they said next. */
export function correctionsOf(opened: OpenSession): Correction[] {
  const placed = placedItems(opened.session.threads.slice(0, 1));
  const describe = (item: Item | undefined): string =>
    item && isCall(item)
      ? `${opened.viewOf(item).label} ${opened.viewOf(item).target}`
      : oneLine(wordsOf(item));

  return placed.flatMap(({ item, turn }, position): Correction | [] => {
    const before = placed[position - 1];
    const correction = (
      kind: Correction['kind'],
      about: Item | undefined,
      said: Item | undefined,
    ): Correction => ({
      ...linkTo(opened, item),
      kind,
      about: describe(about),
      words: shorten(wordsOf(said), QUOTE_LENGTH),
    });
    const isRefusal = (one: Item | undefined): boolean =>
      one?.kind === 'call' && one.outcome === 'refused';
    if (isRefusal(item))
      return correction('refusal', item, following(placed, position).find(isUsers));
    if (item.kind === 'event' && item.type === 'interruption' && !isRefusal(before?.item)) {
      return correction(
        'interruption',
        before?.item.kind === 'event' ? turn.opener : before?.item,
        following(placed, position).find(isUsers),
      );
    }
    const resumes =
      item === turn.opener && before?.turn.abandoned && !turn.abandoned && isUsers(item);
    return resumes ? correction('rewind', before.turn.opener, item) : [];
  });
}

/** A message without its particulars, so that repeats of one problem can be counted together. */
export function messagePattern(message: string): string {
  return message
    .replace(/"[^"]*"|'[^']*'|`[^`]*`/g, '"…"')
    .replace(/\S*[\\/]\S+/g, '…')
    .replace(/\d+/g, 'N');
}
