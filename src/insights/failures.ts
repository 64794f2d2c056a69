import { shorten } from '../base/text.ts';
import { previewOf } from '../base/without-markdown.ts';
import type { Correction, Failure, FollowUp } from '../model/failure.ts';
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
import { type Reason, reasonsOf } from './change-reasons.ts';
import { linkTo } from './item-links.ts';
import { isRetry } from './retries.ts';
import { isInterruption, isRefusal, isSaidByUser } from './user-words.ts';

const QUOTE_LENGTH = 2000;
/** A call further on than this is no longer a reaction to the failure. */
const REACTION_ITEMS = 14;

function quoted(item: Item | undefined): string {
  return shorten(wordsOf(item), QUOTE_LENGTH);
}

function followUpOf(failed: ToolCall, later: readonly Placed[], opened: OpenSession): FollowUp {
  // Calls of the same response were made before the failure was known.
  const { responseId } = failed.facts;
  const reactions = later
    .map(({ item }) => item)
    .filter(({ facts }) => responseId === undefined || facts.responseId !== responseId);
  const user = later.find(isSaidByUser)?.item;
  const beforeUser = user ? reactions.slice(0, reactions.indexOf(user)) : reactions;
  const calls = beforeUser.filter(isCall);
  const retries = calls.filter((call) => isRetry(failed, call, opened.viewOf));

  const worked = retries.find(({ outcome }) => outcome === 'success');
  if (worked) return { kind: 'retry-worked', url: opened.urlOf(worked) };
  const unknown = retries.find((retry) => !isFailure(retry));
  if (unknown) return { kind: 'retry-unknown', url: opened.urlOf(unknown) };
  if (retries[0]) return { kind: 'retry-failed', url: opened.urlOf(retries[0]) };
  if (calls[0]) return { kind: 'other-approach', url: opened.urlOf(calls[0]) };
  if (user) return { kind: 'user-stepped-in', url: opened.urlOf(user), words: quoted(user) };
  const reply = beforeUser.find(({ kind }) => kind === 'reply');
  return reply ? { kind: 'other-approach', url: opened.urlOf(reply) } : { kind: 'nothing' };
}

/** The items that may be reactions to the one at a position. */
export function following(placed: readonly Placed[], position: number): Placed[] {
  return placed.slice(position + 1, position + 1 + REACTION_ITEMS);
}

function threadFailures(
  thread: Thread,
  opened: OpenSession,
  reasons: ReadonlyMap<ToolCall, Reason>,
): Failure[] {
  const placed = placedItems([thread]);
  const briefs = thread.subagent && requestsOf([thread]);
  const failures: Failure[] = [];
  for (const [position, { item, turn }] of placed.entries()) {
    if (!isCall(item) || !isFailure(item)) continue;
    const {
      target,
      targetIsPath,
      cause = 'other',
      errorLine = CAUSE_NAMES.refused,
    } = opened.viewOf(item);
    const { prompt = '', remark = '' } = reasons.get(item) ?? {};
    failures.push({
      ...linkTo(opened, item),
      tool: item.name,
      target,
      targetIsPath,
      outcome: item.outcome,
      cause,
      message: errorLine,
      prompt,
      brief: briefs && quoted(briefs.get(turn)),
      remark,
      followUp: followUpOf(item, following(placed, position), opened),
    });
  }
  return failures;
}

export function failuresOf(
  opened: OpenSession,
  reasons = reasonsOf(opened.session.threads),
): Failure[] {
  return opened.session.threads.flatMap((thread) => threadFailures(thread, opened, reasons));
}

interface Stop {
  kind: Correction['kind'];
  stopped: Item | undefined;
  said: Item | undefined;
}

/** What the user stopped at one position of a thread, if anything. */
function stopAt(placed: readonly Placed[], here: Placed, position: number): Stop | undefined {
  const { item, turn } = here;
  const before = placed[position - 1];
  const saidNext = (): Item | undefined => following(placed, position).find(isSaidByUser)?.item;
  if (isRefusal(item)) return { kind: 'refusal', stopped: item, said: saidNext() };

  // A refusal is followed by an interruption, which is no second correction.
  if (isInterruption(item) && !isRefusal(before?.item)) {
    const stopped = before?.item.kind === 'event' ? turn.opener : before?.item;
    return { kind: 'interruption', stopped, said: saidNext() };
  }
  const isTyped = item.kind === 'command' || (item.kind === 'prompt' && item.via !== 'agent');
  const beginsAnew = item === turn.opener && !turn.abandoned && isTyped;
  if (beginsAnew && before?.turn.abandoned) {
    const said = isSaidByUser(here) ? item : saidNext();
    return { kind: 'rewind', stopped: before.turn.opener, said };
  }
  return undefined;
}

/** Where the user stopped the agent or took something back, with what they said next. */
export function correctionsOf(opened: OpenSession): Correction[] {
  const describe = (item: Item | undefined): string => {
    if (!item || !isCall(item)) return previewOf(wordsOf(item), 160);
    const { label, target } = opened.viewOf(item);
    return `${label} ${target}`;
  };
  const placed = placedItems(opened.session.threads.slice(0, 1));
  return placed.flatMap((here, position) => {
    const stop = stopAt(placed, here, position);
    if (!stop) return [];
    const { kind, stopped, said } = stop;
    return { ...linkTo(opened, here.item), kind, about: describe(stopped), words: quoted(said) };
  });
}

/** A message without its particulars, so that repeats of one problem can be counted together. */
export function messagePattern(message: string): string {
  return message
    .replace(/"[^"]*"|'[^']*'|`[^`]*`/g, '"…"')
    .replace(/\S*[\\/]\S+/g, '…')
    .replace(/\d+/g, 'N');
}
