import { MAIN_THREAD, type Session, type Thread, type Turn } from '../../model/session.ts';
import type { ApiResponse } from '../../model/usage.ts';
import type { KeptEntry } from '../../session/entries/entry.ts';
import type { NotedRecord } from '../../session/entries/skim.ts';
import type { Cut } from './bookmark.ts';

export interface Sides<Value> {
  closed: Value[];
  open: Value[];
}

function sidesOf<Value>(
  values: readonly Value[],
  isClosed: (value: Value, position: number) => boolean,
): Sides<Value> {
  const sides: Sides<Value> = { closed: [], open: [] };
  for (const [position, value] of values.entries()) {
    sides[isClosed(value, position) ? 'closed' : 'open'].push(value);
  }
  return sides;
}

function positionOf(promptId: string, records: readonly NotedRecord[]): number {
  return records.findIndex(({ entries }) => entries.some(({ id }) => id === promptId));
}

/** The cut before the last prompt that the user typed, and did not take back. */
export function lastCut({ threads }: Session, records: readonly NotedRecord[]): Cut | undefined {
  const [main, ...subagents] = threads;
  const isTyped = ({ opener }: Turn): boolean =>
    opener?.kind === 'prompt' && opener.via === 'typed';
  const turn = main?.turns.findLast((one) => isTyped(one) && !one.abandoned);
  const promptId = turn?.opener?.facts.recordId;
  if (promptId === undefined) return undefined;

  const [prompt, ...readLater] = records.slice(positionOf(promptId, records));
  // A subagent's own file is read last, whenever it was written.
  const cameLater = ({ source, timestamp = '' }: NotedRecord): boolean =>
    source === prompt?.source || timestamp >= (prompt?.timestamp ?? '');
  const running = new Set(readLater.filter(cameLater).map(({ threadId }) => threadId));
  return { promptId, subagents: subagents.map(({ id }) => id).filter((id) => !running.has(id)) };
}

/** Tells whether what the record at some position gave to a thread is closed. */
function closedTest(
  cut: Cut,
  records: readonly NotedRecord[],
): (threadId: string, position: number) => boolean {
  const subagents = new Set(cut.subagents);
  const promptPosition = positionOf(cut.promptId, records);
  return (threadId, position) =>
    threadId === MAIN_THREAD ? position < promptPosition : subagents.has(threadId);
}

export function closedRecords(cut: Cut, records: readonly NotedRecord[]): NotedRecord[] {
  const isClosed = closedTest(cut, records);
  return records.filter(
    ({ threadId, entries }, position) =>
      isClosed(threadId, position) && entries.every((one) => isClosed(one.threadId, position)),
  );
}

export function entrySides(cut: Cut, records: readonly NotedRecord[]): Sides<KeptEntry> {
  const isClosed = closedTest(cut, records);
  const sides: Sides<KeptEntry> = { closed: [], open: [] };
  for (const [position, { entries }] of records.entries()) {
    for (const entry of entries) {
      sides[isClosed(entry.threadId, position) ? 'closed' : 'open'].push(entry);
    }
  }
  return sides;
}

export function turnSides(cut: Cut, { id, turns }: Thread): Sides<Turn> {
  if (id !== MAIN_THREAD) {
    const isClosed = cut.subagents.includes(id);
    return sidesOf(turns, () => isClosed);
  }
  const first = turns.findIndex(({ opener }) => opener?.facts.recordId === cut.promptId);
  return sidesOf(turns, (_, position) => position < first);
}

export function entryIdSides({ promptId }: Cut, ids: readonly string[]): Sides<string> {
  const first = ids.indexOf(promptId);
  return sidesOf(ids, (_, position) => position < first);
}

/** `isClosedInMain` is asked about the main thread's responses, which come first. */
export function responseSides(
  cut: Cut,
  responses: readonly ApiResponse[],
  isClosedInMain: (response: ApiResponse, position: number) => boolean,
): Sides<ApiResponse> {
  const subagents = new Set(cut.subagents);
  return sidesOf(responses, (response, position) =>
    response.threadId === MAIN_THREAD
      ? isClosedInMain(response, position)
      : subagents.has(response.threadId),
  );
}
