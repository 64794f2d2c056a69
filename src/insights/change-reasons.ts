import { shorten } from '../base/text.ts';
import { type Item, type Thread, type ToolCall, turnItems } from '../model/session.ts';
import { wordsOf } from '../session/display/items.ts';
import { startingTurns } from '../session/display/numbered-turns.ts';
import type { Placed } from '../session/display/open-session.ts';
import { isInterruption, isRefusal, isSaidByUser } from './user-words.ts';

/** Why a call was made. */
export interface Reason {
  /** For a subagent's call, the turn that started it. */
  turn?: number;
  /** The user's words, also for a subagent's call. */
  prompt: string;
  /** What the user said since, such as "go ahead", where `prompt` explains more. */
  latestPrompt?: string;
  /** What the agent last said before the call. */
  remark: string;
  isRewound: boolean;
}

type Request = Pick<Reason, 'prompt' | 'latestPrompt'>;

const WORDS_LENGTH = 2000;
const ASSENTS = 'y|yes|yep|yeah|ok|okay|sure|please|continue|proceed|go on|go ahead|do it|lgtm';
const CHOICES = String.raw`(?:option )?[a-h\d]`;
const GO_AHEAD = new RegExp(String.raw`^(?:(?:${ASSENTS}|${CHOICES})\b[\s,.!]*)+$`, 'i');

function stopsWork(item: Item): boolean {
  const wasCutShort = item.kind === 'call' && item.outcome === 'interrupted';
  return wasCutShort || isRefusal(item) || isInterruption(item);
}

/** Follows what a thread is working on, item by item. */
class Requests {
  current: Request = { prompt: '' };
  /** The request that the current one broke into. */
  #interrupted: string | undefined;
  #wasStopped = false;

  /**
   * Someone who stops a long job to say "leave that folder out" has not replaced the job. Once that
   * is answered, work that a notification sets going again belongs to the job.
   */
  resume(): void {
    if (!this.#interrupted) return;
    this.current = { prompt: this.#interrupted, latestPrompt: this.current.prompt };
    this.#interrupted = undefined;
  }

  take(placed: Placed): void {
    const { item, turn } = placed;
    const isApprovedPlan = item.kind === 'prompt' && item.via === 'plan';
    if (isApprovedPlan || isSaidByUser(placed)) this.#takeRequest(item, item === turn.opener);
    else if (stopsWork(item)) this.#wasStopped = true;
    else if (item.kind === 'reply') this.#wasStopped = false;
  }

  #takeRequest(item: Item, opensTurn: boolean): void {
    const words = shorten(wordsOf(item), WORDS_LENGTH);
    const { prompt } = this.current;
    const isAside = !opensTurn && !this.#wasStopped;
    if (prompt !== '' && (isAside || GO_AHEAD.test(words))) {
      this.current = { prompt, latestPrompt: words };
    } else {
      this.#interrupted = this.#wasStopped ? (this.#interrupted ?? prompt) : undefined;
      this.current = { prompt: words };
    }
    this.#wasStopped = false;
  }
}

function reasonsIn(thread: Thread): Map<ToolCall, Reason> {
  const reasons = new Map<ToolCall, Reason>();
  // What was rewound explains nothing that came after it.
  const lasting = new Requests();
  const rewound = new Requests();
  for (const turn of thread.turns) {
    const { opener, number, abandoned: isRewound } = turn;
    const requests = isRewound ? rewound : lasting;
    if (opener?.kind === 'event' && opener.type === 'notification') requests.resume();
    let remark = '';
    for (const item of turnItems(turn)) {
      requests.take({ item, turn, thread });
      if (item.kind === 'reply') remark = shorten(item.text, WORDS_LENGTH);
      if (item.kind !== 'call') continue;
      reasons.set(item, { turn: number, ...requests.current, remark, isRewound });
    }
    if (!isRewound) rewound.current = lasting.current;
  }
  return reasons;
}

/** The reason for each of a session's calls, thread by thread. */
export function reasonsOf(threads: Thread[]): Map<ToolCall, Reason> {
  const own = new Map(threads.map((thread) => [thread, reasonsIn(thread)]));
  const startedIn = startingTurns({ threads });
  const calls = [...own].flatMap(([thread, reasons]) =>
    [...reasons].map(([call, reason]) => ({ thread, call, reason })),
  );
  const handOvers = calls.filter(({ call }) => call.subagentIds.length > 0);

  /** The reason for the main thread's call that led to a subagent's, however indirectly. */
  const causeOf = (thread: Thread, call: ToolCall, seen: Thread[] = []): Reason | undefined => {
    const starts = handOvers.filter((one) => one.call.subagentIds.includes(thread.id));
    // A subagent that was resumed works for the last call that gave it something to do.
    const isEarlier = (other: ToolCall): boolean =>
      (other.timestamp ?? '') <= (call.timestamp ?? '');
    const start = starts.findLast((one) => isEarlier(one.call)) ?? starts[0];
    if (!start || seen.includes(start.thread)) return undefined;
    if (!start.thread.subagent) return start.reason;
    return causeOf(start.thread, start.call, [...seen, thread]);
  };

  const reasons = new Map<ToolCall, Reason>();
  for (const { thread, call, reason } of calls) {
    if (!thread.subagent) {
      reasons.set(call, reason);
      continue;
    }
    const turn = startedIn.get(thread.id);
    const opener = threads[0]?.turns.find(({ number }) => number === turn)?.opener;
    const byTime = { turn, prompt: shorten(wordsOf(opener), WORDS_LENGTH), isRewound: false };
    reasons.set(call, { ...(causeOf(thread, call) ?? byTime), remark: reason.remark });
  }
  return reasons;
}
