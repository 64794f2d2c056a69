import { ensure } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import type { SpillFile } from '../../base/spill-file.ts';
import { stringPool } from '../../base/text.ts';
import { plainId } from '../../model/ids.ts';
import type { DamagedRecord, Notice } from '../../model/input.ts';
import {
  MAIN_THREAD,
  type RecordFacts,
  type SessionFacts,
  type SubagentFacts,
} from '../../model/session.ts';
import type { ApiResponse } from '../../model/usage.ts';
import { spilled } from '../spill.ts';
import type { PairedCall } from './calls.ts';
import { type EntryContent, event, textParts, withoutMode } from './contents.ts';
import { CopyFilter } from './copies.ts';
import type { Entry, KeptEntry } from './entry.ts';
import { MediaStore } from './media.ts';
import { RecordCounter } from './record-counter.ts';
import type { Skim } from './skim.ts';

export interface Limits {
  /** Takes the session's text, when it is too much for memory. */
  spillFile?: SpillFile;
  /** The most records to read. */
  records: number;
  skim?: Skim;
}

/** A thread's entries, and what its agent knows of it when it is a subagent's. */
export interface ThreadEntries extends Omit<SubagentFacts, 'startedBy'> {
  entries: KeptEntry[];
  startedBy?: PairedCall;
  /** No call started it. The agent ran it to write a compaction's summary. */
  servesCompaction?: boolean;
}

/** One record of the file that is being read, as its agent understands it. */
export interface ReadRecord {
  line: number;
  /** Usually one. Bookkeeping has none. A record counts as shown when its last entry is. */
  entries: readonly Entry[];
  /** What was not understood in it, such as "block of type x". It must not quote the text. */
  unknown?: string;
  /**
   * Its entries and usage are all that it says, and its reader will not look at it again. Once its
   * turn is closed, such a record may be left unread.
   */
  standsAlone?: boolean;
}

// Half of all records say nothing, and are kept only because others name them as their parent.
const NO_CONTENTS: readonly EntryContent[] = [];
const NO_FACTS: RecordFacts = {};

/** A subagent's id as the name of its thread, and so of its pages. */
export function subagentThreadId(subagentId: string): string {
  return subagentId === MAIN_THREAD ? shortHash(subagentId) : plainId(subagentId);
}

/** What an agent's reader fills: all that a session's files say, in terms that no agent owns. */
export class Transcript {
  facts: SessionFacts = { automated: false, entryTitles: [], linkedFiles: [], backups: [] };
  /** The entry at which a rewind left the conversation, if nothing followed. Null is its start. */
  rewoundTo: string | null | undefined;
  /** False once a file could not be read to its end, so that reading again might give more. */
  isComplete = true;
  /** True once a record was left out because of the limit. */
  isCutShort = false;
  readonly threads = new Map<string, ThreadEntries>();
  readonly responses = new Map<string, ApiResponse>();
  readonly notices: Notice[] = [];
  readonly counter = new RecordCounter();
  readonly media: MediaStore;
  readonly limits: Limits;
  readonly #copies = new CopyFilter();
  /** For versions, branches and models, which every record repeats. */
  readonly #pooled = stringPool();
  #path = '';

  constructor(limits: Limits = { records: Infinity }) {
    this.limits = limits;
    this.media = new MediaStore(limits.spillFile);
  }

  /** Call this before the records of each generation of each file. */
  beginFile(path: string): void {
    this.#path = path;
    this.#copies.beginFile();
    this.limits.skim?.beginFile(path);
  }

  thread(id: string): ThreadEntries {
    return ensure(this.threads, id, () => ({ entries: [], rebuilt: false }));
  }

  /** The thread that an earlier entry went to. */
  threadOf(entryId: string | null | undefined): string | undefined {
    return this.#copies.find(entryId)?.threadId;
  }

  /** Gives the record's last entry, unless that is a copy. */
  addRecord({ line, entries, unknown, standsAlone = false }: ReadRecord): KeptEntry | undefined {
    const added = entries.map((entry) => this.#addEntry(entry));
    const kept = added.at(-1);
    const last = entries.at(-1);
    this.limits.skim?.note({
      line,
      threadId: last?.threadId ?? MAIN_THREAD,
      timestamp: last?.timestamp,
      entries: added.filter((entry) => entry !== undefined),
      // Without an id, what counts as a copy depends on all such entries before it.
      standsAlone: standsAlone && unknown === undefined && entries.every(({ id }) => id),
    });

    const isKnownCopy = !kept && Boolean(last?.id);
    if (unknown !== undefined && !isKnownCopy) {
      const place = { path: this.#path, line };
      this.counter.countOdd({ kind: 'unknown', ...place, reason: unknown, version: last?.version });
    } else if (kept && withoutMode(kept.contents).length > 0) {
      this.counter.countShown(kept.threadId);
    } else {
      this.counter.countHidden();
    }
    return kept;
  }

  /** Shows a record that could not be parsed, in its place. */
  addDamage({ line, damage, text, unfinished }: DamagedRecord, threadId: string): void {
    this.limits.skim?.note({ line, threadId, entries: [], standsAlone: false });
    const anchor = `line-${shortHash(text, String(line))}`;
    // An unfinished record is still being written, and the next run will find it whole.
    if (unfinished || !this.#copies.claim(anchor)) {
      this.counter.countHidden();
      return;
    }
    this.counter.countOdd({ kind: 'damaged', path: this.#path, line, reason: damage });
    const parts = textParts('text', text);
    const notice = event('damaged', 'Damaged record', `Line ${line}: ${damage}`, { parts });
    const contents = [this.stored(notice)];
    this.thread(threadId).entries.push({ anchor, threadId, facts: NO_FACTS, contents });
  }

  /** Records may repeat a response's usage while its output grows, so the largest is kept. */
  addResponse(response: ApiResponse): void {
    const held = this.responses.get(response.id);
    if (held && response.hasThinking) held.hasThinking = true;
    if (held && held.tokens.output > response.tokens.output) return;
    if (held) {
      response.threadId = held.threadId;
      response.timestamp = held.timestamp ?? response.timestamp;
      response.stopReason ??= held.stopReason;
      response.hasThinking = held.hasThinking;
    }
    this.responses.set(response.id, response);
  }

  /** Takes back an entry that was counted as shown, and turns out to repeat another. */
  hideEntry(entry: KeptEntry): void {
    entry.contents = NO_CONTENTS;
    this.counter.hide(entry.threadId, 1);
  }

  /** Drops a thread that the agent ran for itself. Its usage still counts. */
  hideThread(id: string): void {
    this.threads.delete(id);
    this.counter.hide(id);
  }

  /** A value in the form in which this transcript holds text: in memory, or in its spill file. */
  stored<Value extends object>(value: Value): Value {
    return spilled(this.limits.spillFile, value);
  }

  #addEntry(entry: Entry): KeptEntry | undefined {
    const thread = this.thread(entry.threadId);
    // The parent's own string stands in for this equal one, which saves a copy for each record.
    const parentId = this.#copies.find(entry.parentId)?.id ?? entry.parentId;
    const isEmpty = entry.contents.length === 0;
    const contents = isEmpty ? NO_CONTENTS : entry.contents.map((content) => this.stored(content));
    const light = { ...entry, parentId, contents };
    const facts = isEmpty && !entry.model ? NO_FACTS : this.#factsOf(light);
    const kept = this.#copies.keep(light, facts);
    if (kept) thread.entries.push(kept);
    return kept;
  }

  #factsOf(entry: Entry): RecordFacts {
    const { id, parentId, version, branch, cwd, model, responseId, lastingId } = entry;
    const pooled = (name: string | undefined): string | undefined =>
      name ? this.#pooled(name) : undefined;
    return {
      recordId: id,
      parentId: parentId ?? undefined,
      version: pooled(version),
      branch: pooled(branch),
      cwd: pooled(cwd),
      model: pooled(model),
      responseId,
      lastingId,
    };
  }
}
