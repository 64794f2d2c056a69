import { ensure } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { plainId } from '../../model/ids.ts';
import type { EntryContent } from './contents.ts';
import type { Entry, KeptEntry } from './entry.ts';
import { signatureOf } from './signature.ts';

/** What is remembered of a thread, in order to know an entry that is written again. */
interface ThreadHistory {
  /** The id of the copy that was just skipped, until the next entry is kept. */
  skippedId?: string;
  contentsByTime: Map<string, (readonly EntryContent[])[]>;
  latestTime: string;
}

/** An entry is compared with at most this many earlier ones that have the same time. */
const COMPARED_PER_TIME = 50;

/**
 * Keeps each entry of a session once, and gives it an anchor. Copies come from reading several
 * generations of one file, and from agents that write their history again.
 */
export class CopyFilter {
  readonly #firstById = new Map<string, KeptEntry>();
  readonly #anchors = new Set<string>();
  readonly #threads = new Map<string, ThreadHistory>();
  /** How often the current file has had each entry that has neither id nor time. */
  readonly #repeats = new Map<string, number>();

  beginFile(): void {
    this.#repeats.clear();
  }

  find(id: string | null | undefined): KeptEntry | undefined {
    return id ? this.#firstById.get(id) : undefined;
  }

  /** Takes an anchor. False when it is taken already. */
  claim(anchor: string): boolean {
    if (this.#anchors.has(anchor)) return false;
    this.#anchors.add(anchor);
    return true;
  }

  /** Undefined when the entry is a copy. */
  keep(entry: Entry, facts: KeptEntry['facts']): KeptEntry | undefined {
    const { threadId, id, timestamp, contents } = entry;
    const thread = this.#historyOf(threadId);
    const anchor = this.#anchorOf(entry);
    if (anchor === undefined || !this.claim(anchor) || hasNewIdOnly(entry, thread)) {
      if (id) thread.skippedId = id;
      return undefined;
    }

    // A second compaction writes the early messages again, and later messages name those copies as
    // their parents. Such a message goes at the end of the thread, or it would look like a rewind.
    const parentId = entry.parentId === thread.skippedId ? undefined : entry.parentId;
    const kept: KeptEntry = { anchor, threadId, id, parentId, timestamp, facts, contents };
    if (entry.beginsBranch) kept.beginsBranch = true;
    if (id) {
      thread.skippedId = undefined;
      ensure(this.#firstById, id, () => kept);
    }
    return kept;
  }

  #historyOf(threadId: string): ThreadHistory {
    return ensure(this.#threads, threadId, () => ({ contentsByTime: new Map(), latestTime: '' }));
  }

  /** Undefined when the entry adds nothing to an earlier one with its id. */
  #anchorOf({ id, timestamp, contents, isRestated }: Entry): string | undefined {
    const first = this.find(id);
    if (id && !first) return plainId(id);
    if (contents.length === 0) return undefined;

    const signature = signatureOf(contents);
    if (first) {
      // One id with other words is kept too, since the file may have been rewritten.
      return signature === signatureOf(first.contents) ? undefined : `${first.anchor}-${signature}`;
    }
    if (isRestated) return `line-${signature}`;

    // With neither id nor time, a second "yes" differs from a copy only by its count in the file.
    const key = `${signature} ${timestamp ?? ''}`;
    const repeat = timestamp === undefined ? (this.#repeats.get(key) ?? 0) + 1 : 0;
    this.#repeats.set(key, repeat);
    const mode = contents.findLast((content) => content.kind === 'permission-mode')?.mode;
    return `line-${shortHash(key, String(repeat), mode ?? '')}`;
  }
}

const signatures = new WeakMap<readonly EntryContent[], string>();

/** An entry may be compared with many later ones, and hashing it means reading all its text. */
function keptSignature(contents: readonly EntryContent[]): string {
  return ensure(signatures, contents, () => signatureOf(contents));
}

/**
 * Whether an entry is an earlier one under a new id. Such a copy steps back to a time at which the
 * thread said the same before. An entry that is no such copy is noted in the thread's history.
 */
function hasNewIdOnly({ mayGetNewId, timestamp, contents }: Entry, thread: ThreadHistory): boolean {
  if (!mayGetNewId || timestamp === undefined || contents.length === 0) return false;
  const earlier = thread.contentsByTime.get(timestamp) ?? [];
  const mayBeReplay = timestamp < thread.latestTime || thread.skippedId !== undefined;
  if (mayBeReplay && earlier.length > 0) {
    const signature = keptSignature(contents);
    if (earlier.some((said) => keptSignature(said) === signature)) return true;
  }
  thread.contentsByTime.set(timestamp, [...earlier.slice(-COMPARED_PER_TIME), contents]);
  if (timestamp > thread.latestTime) thread.latestTime = timestamp;
  return false;
}
