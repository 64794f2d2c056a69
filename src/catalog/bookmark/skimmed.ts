import { unique } from '../../base/collections.ts';
import type { Session, Thread } from '../../model/session.ts';
import { addTallies } from '../../model/tally.ts';
import type { ApiResponse } from '../../model/usage.ts';
import { inThreadOrder } from '../../session/entries/assemble.ts';
import type { KeptEntry } from '../../session/entries/entry.ts';
import { type LinesBySource, type NotedRecord, Skim } from '../../session/entries/skim.ts';
import type { Bookmark, Cut } from './bookmark.ts';
import { entryIdSides, entrySides, responseSides, type Sides, turnSides } from './cut.ts';
import { type Reading, type ReadingTask, readRedacted } from './reading.ts';

/** A reading whose open turns are whole, and whose closed turns are a mere outline. */
export interface Skimmed {
  cut: Cut;
  reading: Reading;
  records: NotedRecord[];
  skippedHash: string;
  entries: Sides<KeptEntry>;
  responses: Sides<ApiResponse>;
}

/** Tells a closed response of the main thread: no open entry belongs to it. */
export function isNotOf(open: readonly KeptEntry[]): (response: ApiResponse) => boolean {
  const openIds = new Set(open.map(({ facts }) => facts.responseId));
  return ({ id }) => !openIds.has(id);
}

export async function skimSession(
  task: ReadingTask,
  cut: Cut,
  skippedLines: LinesBySource,
): Promise<Skimmed> {
  const skim = new Skim(skippedLines);
  const reading = await readRedacted(task, skim);
  const { records, skippedHash } = skim;
  const entries = entrySides(cut, records);
  const responses = responseSides(cut, reading.session.responses, isNotOf(entries.open));
  return { cut, reading, records, skippedHash, entries, responses };
}

/** Of an earlier reading, what a skim lacks. */
export type Earlier = Pick<Reading, 'entryIds' | 'media' | 'plain'> & { session: Session };

/** The whole session: the closed turns of an earlier reading, and all else from a skim. */
export function joinReadings(earlier: Earlier, skimmed: Skimmed, bookmark: Bookmark): Reading {
  const { cut, reading } = skimmed;
  const earlierThreads = new Map(earlier.session.threads.map((thread) => [thread.id, thread]));
  const joinThread = (thread: Thread): Thread => {
    const { closed } = turnSides(cut, earlierThreads.get(thread.id) ?? { ...thread, turns: [] });
    return { ...thread, turns: [...closed, ...turnSides(cut, thread).open] };
  };
  const threads = reading.session.threads.map(joinThread);

  const isCounted = (_: ApiResponse, position: number): boolean =>
    position < bookmark.responseCount;
  const closedResponses = responseSides(cut, earlier.session.responses, isCounted).closed;
  const responses = inThreadOrder([...closedResponses, ...skimmed.responses.open], threads);

  const closedIds = entryIdSides(cut, earlier.entryIds).closed;
  const plainItems = [...(earlier.plain?.items ?? []), ...(reading.plain?.items ?? [])];
  return {
    ...reading,
    session: { ...reading.session, threads, responses },
    entryIds: [...closedIds, ...entryIdSides(cut, reading.entryIds).open],
    media: new Map([...earlier.media, ...reading.media]),
    tally: addTallies(reading.tally, bookmark.skippedTally),
    plain: reading.plain && { ...reading.plain, items: unique(plainItems) },
  };
}
