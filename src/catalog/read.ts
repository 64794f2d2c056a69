import { cacheDamage } from '../base/cache-files.ts';
import type { Steps } from '../base/steps.ts';
import type { Settings } from '../config/settings.ts';
import { inputBytes, type SessionInput } from '../model/input.ts';
import type { Limits } from '../session/entries/transcript.ts';
import type { Bookmark } from './bookmark/bookmark.ts';
import { type ReadingTask, readRedacted } from './bookmark/reading.ts';
import { type Bookmarked, readWhole, resumeReading } from './bookmark/resume.ts';
import type { Earlier } from './bookmark/skimmed.ts';
import { spillFileFor } from './store/bulky.ts';
import type { Store } from './store/store.ts';

/** Each record takes some memory, even when its text has been moved to a spill file. */
const RECORDS_PER_MEMORY_MB = 1000;
/** A smaller session is read whole in about the time that it takes to load it from the store. */
const BOOKMARKED_BYTES = 5_000_000;

export function readingLimits(input: SessionInput, settings: Settings): Limits {
  return {
    spillFile: spillFileFor(input, settings),
    records: settings.max_memory_mb * RECORDS_PER_MEMORY_MB,
  };
}

function* storedWith(
  bookmark: Bookmark,
  task: ReadingTask,
  store: Store,
): Steps<Earlier | undefined> {
  const { id } = task.input;
  // Another process may have stored the session since.
  if (store.column(id, 'bookmark')?.hash !== bookmark.hash) return undefined;
  const readerOf = (file: string) => (): Buffer => {
    const bytes = store.mediaBytes(id, file);
    if (!bytes) throw cacheDamage();
    return bytes;
  };
  return {
    session: yield* store.loadSession(id, task.limits.spillFile),
    entryIds: store.column(id, 'entryIds'),
    media: new Map(store.mediaFiles(id).map((file) => [file, readerOf(file)])),
    plain: task.plain,
  };
}

/** Reads and redacts a session, with as much as can be kept of what `earlier` has stored. */
export async function readOn(given: ReadingTask, earlier: Store | undefined): Promise<Bookmarked> {
  const { input, policy } = given;
  const store = earlier?.has(input.id) ? earlier : undefined;
  const task = { ...given, plain: store?.column(input.id, 'plain') ?? undefined };
  // What is public of one turn depends on the others.
  if (policy.sharing || inputBytes(input) < BOOKMARKED_BYTES) {
    return { reading: await readRedacted(task) };
  }

  const bookmark = store?.column(input.id, 'bookmark');
  if (!store || !bookmark) return readWhole(task);
  const loadEarlier = (): Earlier | undefined => store.atOnce(storedWith(bookmark, task, store));
  return (await resumeReading(task, bookmark, loadEarlier)) ?? readWhole(task);
}
