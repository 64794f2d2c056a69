import { compareText, ensure, groupBy } from '../../base/collections.ts';
import { threadItems } from '../../model/session.ts';
import { callIdsOf } from '../../session/entries/calls.ts';
import type { EntryContent } from '../../session/entries/contents.ts';
import type { LinesBySource, NotedRecord } from '../../session/entries/skim.ts';
import type { Reading } from './reading.ts';

/** Whether it is a step of the agent's work, which a later record can affect only by naming it. */
function isRoutine(content: EntryContent): boolean {
  switch (content.kind) {
    case 'reply':
    case 'thinking':
      return true;
    case 'call':
      return content.subagentIds.length === 0;
    case 'result':
      // Feedback is a prompt, and the file that a preview stands for may yet turn up.
      return !content.feedback && !content.result.previewOnly;
    case 'event':
      return content.type !== 'notification' && content.type !== 'message';
    default:
      return false;
  }
}

function contentsOf({ entries }: NotedRecord): EntryContent[] {
  return entries.flatMap(({ contents }) => contents);
}

/** The records that say that a thread exists, which model it had come to, and when it ended. */
function landmarksOf(thread: readonly NotedRecord[]): (NotedRecord | undefined)[] {
  const kept = thread.filter(({ entries }) => entries.length > 0);
  const lastWithModel = kept.findLast(({ entries }) => entries.some(({ facts }) => facts.model));
  const spoken = kept.filter((record) => contentsOf(record).length > 0);
  const latest = spoken.toSorted((a, b) => compareText(a.timestamp, b.timestamp)).at(-1);
  return [thread[0], kept[0], lastWithModel, latest];
}

/** They are read each time, so that their secrets are learned again and never stored. */
function redactedEntryIds({ session, removals }: Reading): Set<string | undefined> {
  const anchors = new Set(removals.map(({ anchor }) => anchor));
  const items = session.threads.flatMap(threadItems).filter(({ anchor }) => anchors.has(anchor));
  return new Set(items.map(({ facts }) => facts.recordId));
}

/** Those of the closed records that a reader can do without. */
export function skippableOf(closed: readonly NotedRecord[], reading: Reading): NotedRecord[] {
  const byThread = groupBy(closed, ({ threadId }) => threadId);
  const landmarks = new Set([...byThread.values()].flatMap(landmarksOf));
  const redacted = redactedEntryIds(reading);
  const isNeeded = (record: NotedRecord): boolean =>
    !record.standsAlone ||
    landmarks.has(record) ||
    record.entries.some(({ id }) => redacted.has(id)) ||
    !contentsOf(record).every(isRoutine);

  // A call and its result are read together or not at all.
  const neededCalls = new Set(closed.filter(isNeeded).flatMap(contentsOf).flatMap(callIdsOf));
  const isOfNeededCall = (record: NotedRecord): boolean =>
    contentsOf(record)
      .flatMap(callIdsOf)
      .some((id) => neededCalls.has(id));
  return closed.filter((record) => !isNeeded(record) && !isOfNeededCall(record));
}

/** The lines that hold none but skippable records, added to those that were skipped `before`. */
export function linesToSkip(
  records: readonly NotedRecord[],
  skippable: ReadonlySet<NotedRecord>,
  before: LinesBySource = {},
): LinesBySource {
  const lines = new Map(Object.entries(before).map(([source, own]) => [source, new Set(own)]));
  for (const { source, line } of skippable) ensure(lines, source, () => new Set()).add(line);
  for (const record of records) {
    if (!skippable.has(record)) lines.get(record.source)?.delete(record.line);
  }
  return Object.fromEntries([...lines].map(([source, own]) => [source, [...own]]));
}
