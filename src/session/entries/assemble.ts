import type { AgentProfile } from '../../model/agent.ts';
import type { SessionId } from '../../model/ids.ts';
import type { Notice } from '../../model/input.ts';
import {
  isCall,
  MAIN_THREAD,
  type Session,
  type Thread,
  threadItems,
} from '../../model/session.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import type { ApiResponse } from '../../model/usage.ts';
import { linkCompactionHelpers } from './compaction-helpers.ts';
import type { Transcript } from './transcript.ts';
import { buildTurns } from './turns.ts';

export interface Assembled {
  session: Session;
  media: Map<string, () => Buffer>;
  /** The ids of the main thread's entries, by which other sessions refer to it. */
  entryIds: string[];
  /** The entry at which a rewind left the conversation, if nothing followed. */
  rewoundTo?: string;
  /** False when nothing was said in it. Its usage still counts. */
  listed: boolean;
  tally: RecordTally;
  oddRecords: OddRecord[];
  /** Files that could not be read to their end. */
  notices: Notice[];
  /** False when reading again might give more. */
  complete: boolean;
}

function saysSomething(thread: Thread): boolean {
  return threadItems(thread).some((item) => item.kind !== 'event' || item.type === 'message');
}

function buildThreads(transcript: Transcript): Thread[] {
  const mainTurns = buildTurns(transcript.thread(MAIN_THREAD).entries, transcript.rewoundTo);
  const threads: Thread[] = [{ id: MAIN_THREAD, turns: mainTurns }];
  for (const [id, { entries, type, description, rebuilt }] of transcript.threads) {
    if (id === MAIN_THREAD) continue;
    threads.push({ id, subagent: { type, description, rebuilt }, turns: buildTurns(entries) });
  }

  // A call has an anchor only once it is in a turn. It is then the same object as its draft.
  const calls = threads.flatMap(threadItems).filter(isCall);
  const anchors = new Map<object, string>(calls.map((call) => [call, call.anchor]));
  for (const { id, subagent } of threads) {
    const { startedBy } = transcript.thread(id);
    const anchor = startedBy && anchors.get(startedBy.call);
    if (subagent && anchor) subagent.startedBy = { threadId: startedBy.threadId, anchor };
  }
  const helpers = threads.filter(({ id }) => transcript.thread(id).servesCompaction);
  linkCompactionHelpers(threads, helpers);
  return threads;
}

/** Responses thread by thread, and in each as they came. Those of hidden threads are last. */
export function inThreadOrder(responses: ApiResponse[], threads: readonly Thread[]): ApiResponse[] {
  const positions = new Map(threads.map(({ id }, position) => [id, position]));
  const positionOf = ({ threadId }: ApiResponse): number =>
    positions.get(threadId) ?? threads.length;
  return responses.sort((a, b) => positionOf(a) - positionOf(b));
}

/** Makes a session of the entries that an agent has read. */
export function assembleSession(
  id: SessionId,
  agent: AgentProfile,
  transcript: Transcript,
): Assembled {
  const { facts, counter } = transcript;
  const threads = buildThreads(transcript);
  const listed = threads.some(saysSomething);
  if (!listed) for (const thread of threads) counter.hide(thread.id);
  const responses = inThreadOrder([...transcript.responses.values()], threads);
  return {
    session: { id, agent, ...facts, threads, responses },
    media: transcript.media.files,
    entryIds: transcript.thread(MAIN_THREAD).entries.flatMap((entry) => entry.id ?? []),
    rewoundTo: transcript.rewoundTo ?? undefined,
    listed,
    tally: counter.tally,
    oddRecords: counter.oddRecords,
    notices: transcript.notices,
    complete: transcript.isComplete,
  };
}
