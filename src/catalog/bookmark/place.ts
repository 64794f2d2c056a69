import { isDeepStrictEqual } from 'node:util';
import { sumOf, unique } from '../../base/collections.ts';
import { inputBytes } from '../../model/input.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import { tallyWithout } from '../../model/tally.ts';
import { turnHash } from '../../session/display/hashes.ts';
import type { NotedRecord } from '../../session/entries/skim.ts';
import type { Bookmark } from './bookmark.ts';
import { closedHash, fileStates, namesIn, staysApart } from './checks.ts';
import { closedRecords, entrySides, lastCut } from './cut.ts';
import type { Reading, ReadingTask } from './reading.ts';
import { isNotOf, joinReadings, skimSession } from './skimmed.ts';
import { linesToSkip, skippableOf } from './skippable.ts';

/** A skim that leaves out a smaller share of the records costs more than it saves. */
const LEAST_SKIPPED_SHARE = 0.3;

/** All of a reading that is stored, in a form that is quick to compare. */
export function comparable(reading: Reading): unknown {
  const { session, plain, media: _media, ...rest } = reading;
  const threads = session.threads.map((one) => ({ ...one, turns: one.turns.map(turnHash) }));
  return { ...rest, session: { ...session, threads }, secrets: plain?.secrets };
}

/**
 * Places a bookmark before a session's last turn, if a trial skim from there gives the same
 * session. `records` are those that `reading` was made from, less what `previous` skips.
 */
export async function placeBookmark(
  task: ReadingTask,
  reading: Reading,
  records: readonly NotedRecord[],
  previous?: Bookmark,
): Promise<Bookmark | undefined> {
  const cut = lastCut(reading.session, records);
  if (!cut || cut.promptId === previous?.promptId || reading.notices.length > 0) return undefined;

  const skippable = skippableOf(closedRecords(cut, records), reading);
  const skippedLines = linesToSkip(records, new Set(skippable), previous?.skippedLines);
  const skippedCount = sumOf(Object.values(skippedLines), (lines) => lines.length);
  if (skippedCount < LEAST_SKIPPED_SHARE * reading.tally.read) return undefined;

  const entries = entrySides(cut, records);
  const closedIds = entries.closed.flatMap(({ id }) => id ?? []);
  const skippedNames = namesIn(skippable.flatMap((record) => record.entries));
  const mainResponses = reading.session.responses.filter((one) => one.threadId === MAIN_THREAD);
  const trial = await skimSession({ ...task, plain: reading.plain }, cut, skippedLines);
  const bookmark: Bookmark = {
    ...cut,
    salt: task.salt,
    bytes: inputBytes(task.input),
    skippedLines,
    skippedTally: tallyWithout(reading.tally, trial.reading.tally),
    responseCount: mainResponses.filter(isNotOf(entries.open)).length,
    names: unique([...(previous?.names ?? []), ...closedIds, ...skippedNames]),
    hash: closedHash(trial, task),
    outputFiles: fileStates(task.input, 'tool-result'),
  };
  if (!staysApart(trial, bookmark.names)) return undefined;
  const joined = joinReadings(reading, trial, bookmark);
  return isDeepStrictEqual(comparable(joined), comparable(reading)) ? bookmark : undefined;
}
