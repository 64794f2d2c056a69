import { inputBytes } from '../../model/input.ts';
import { Skim } from '../../session/entries/skim.ts';
import type { Bookmark } from './bookmark.ts';
import { closedHash, fileStates, staysApart } from './checks.ts';
import { placeBookmark } from './place.ts';
import { type Reading, type ReadingTask, readRedacted } from './reading.ts';
import { type Earlier, joinReadings, skimSession } from './skimmed.ts';

export interface Bookmarked {
  reading: Reading;
  bookmark?: Bookmark;
}

/** Moving a bookmark takes a second skim, so it waits until the session has grown by this share. */
const GROWTH_BEFORE_MOVING = 0.03;

export async function readWhole(task: ReadingTask): Promise<Bookmarked> {
  const skim = new Skim();
  const reading = await readRedacted(task, skim);
  return { reading, bookmark: await placeBookmark(task, reading, skim.records) };
}

/**
 * Gives what `readWhole` would, or undefined when the closed turns may no longer hold.
 * `loadEarlier` gives the reading that was stored with the bookmark, if that is still there.
 */
export async function resumeReading(
  task: ReadingTask,
  bookmark: Bookmark,
  loadEarlier: () => Earlier | undefined,
): Promise<Bookmarked | undefined> {
  const { input, salt, limits } = task;
  const outputFiles = new Set(fileStates(input, 'tool-result'));
  if (bookmark.salt !== salt) return undefined;
  if (!bookmark.outputFiles.every((state) => outputFiles.has(state))) return undefined;

  const skimmed = await skimSession(task, bookmark, bookmark.skippedLines);
  const { tally, notices } = skimmed.reading;
  if (notices.length > 0 || tally.read + bookmark.skippedTally.read > limits.records) {
    return undefined;
  }
  if (closedHash(skimmed, task) !== bookmark.hash) return undefined;
  if (!staysApart(skimmed, bookmark.names)) return undefined;
  const earlier = loadEarlier();
  if (!earlier) return undefined;

  const reading = joinReadings(earlier, skimmed, bookmark);
  const hasGrown = inputBytes(input) > bookmark.bytes * (1 + GROWTH_BEFORE_MOVING);
  const moved = hasGrown
    ? await placeBookmark(task, reading, skimmed.records, bookmark)
    : undefined;
  return { reading, bookmark: moved ?? bookmark };
}
