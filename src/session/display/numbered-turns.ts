import { ensure, groupBy } from '../../base/collections.ts';
import { isCall, type Session, type Thread, type Turn, turnItems } from '../../model/session.ts';
import { parseTurnRanges } from './turn-ranges.ts';

/** All that a turn's number stands for. */
export interface NumberedTurn {
  number: number;
  /** The turn that the user began, and any that a notification or a compaction opened after it. */
  turns: Turn[];
  /** Those that it started or resumed, and those that they did. */
  subagents: Thread[];
}

export function startOf(turns: readonly Turn[]): string | undefined {
  return turns.flatMap(turnItems).find(({ timestamp }) => timestamp)?.timestamp;
}

/** Of the turns that share a number, the one that the user began. */
export function promptedTurn(turns: readonly Turn[]): Turn | undefined {
  return turns.find(({ opener }) => opener?.kind === 'prompt' || opener?.kind === 'command');
}

/** Adds to `found` the subagents that some turns called on, however indirectly. */
function addSubagents(
  turns: readonly Turn[],
  byId: ReadonlyMap<string, Thread>,
  found: Thread[],
): void {
  const calls = turns.flatMap(({ items }) => items.filter(isCall));
  for (const id of calls.flatMap(({ subagentIds }) => subagentIds)) {
    const thread = byId.get(id);
    if (!thread || found.includes(thread)) continue;
    found.push(thread);
    addSubagents(thread.turns, byId, found);
  }
}

/** The last turn that had begun when a thread did, or else the first. */
function turnUnderWay(all: readonly NumberedTurn[], thread: Thread): NumberedTurn | undefined {
  const time = startOf(thread.turns) ?? '';
  const begun = all.findLast(({ turns }) => {
    const start = startOf(turns);
    return start !== undefined && start <= time;
  });
  return begun ?? all[0];
}

/**
 * A session by the numbers of its turns. Every subagent is in at least one: if no call is known to
 * have started it, it goes by its time. A session of which only subagents survive has one turn.
 */
export function numberedTurns({ threads }: Pick<Session, 'threads'>): NumberedTurn[] {
  const [main, ...others] = threads;
  const byId = new Map(others.map((thread) => [thread.id, thread]));
  const byNumber = groupBy(main?.turns ?? [], ({ number }) => number);
  if (byNumber.size === 0) byNumber.set(1, []);

  const all = [...byNumber].map(([number, turns]): NumberedTurn => {
    const subagents: Thread[] = [];
    addSubagents(turns, byId, subagents);
    return { number, turns, subagents };
  });
  const claimed = new Set(all.flatMap(({ subagents }) => subagents));
  for (const thread of others) {
    if (!claimed.has(thread)) turnUnderWay(all, thread)?.subagents.push(thread);
  }
  return all;
}

/** Each page of a session asks for them. */
const startsByThreads = new WeakMap<Thread[], Map<string, number>>();

/** By the id of each subagent's thread, the number of the first turn that has it. */
export function startingTurns({ threads }: Pick<Session, 'threads'>): Map<string, number> {
  return ensure(startsByThreads, threads, () => {
    const numbers = new Map<string, number>();
    for (const { number, subagents } of numberedTurns({ threads })) {
      for (const { id } of subagents) ensure(numbers, id, () => number);
    }
    return numbers;
  });
}

/**
 * The turns that ranges such as "2,5-6" name, or all of them. A subagent that several of those
 * called on is only in the first.
 */
export function chooseTurns(all: readonly NumberedTurn[], ranges = '1-'): NumberedTurn[] {
  const wanted = new Set(parseTurnRanges(ranges, all.at(-1)?.number ?? 1));
  const seen = new Set<Thread>();
  const chosen: NumberedTurn[] = [];
  for (const turn of all.filter(({ number }) => wanted.has(number))) {
    const subagents = turn.subagents.filter((thread) => !seen.has(thread));
    for (const thread of subagents) seen.add(thread);
    chosen.push({ ...turn, subagents });
  }
  return chosen;
}
