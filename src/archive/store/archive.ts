import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import pMap from 'p-map';
import { erase } from '../../base/erase.ts';
import { plural } from '../../base/format.ts';
import { shortHash } from '../../base/hash.ts';
import { writePrivateFile } from '../../base/private-file.ts';
import { plainId } from '../../model/ids.ts';
import type { InputFile, Notice, StoredBytes } from '../../model/input.ts';
import { FORMAT_VERSION, readFormat, writeFormat } from './format.ts';
import { Journal } from './journal.ts';
import { blobFolder, listRecordFiles, recordFileIn, recordFileOf } from './layout.ts';
import { decodeRecord, encodeRecord, readTextIfAny } from './record-text.ts';
import {
  type ArchiveRecord,
  type Expiry,
  type Forgetting,
  type Generation,
  type HeldFile,
  recordSchema,
} from './records.ts';

const FILES_AT_ONCE = 8;

function revisionOf(record: ArchiveRecord | undefined): number {
  return record && record.type !== 'forget' ? (record.revision ?? 0) : 0;
}

/**
 * What an archive holds. Every record is kept twice, in the journal and in a file of its own, so
 * either can be made again from the other. To write, hold the data directory's lock and call
 * `prepareToWrite`.
 */
export class Archive {
  readonly root: string;
  readonly journal: Journal;
  /** Undefined for an archive that does not exist yet, or whose format file is damaged. */
  format: number | undefined;
  /** By the path of its own file. */
  readonly records = new Map<string, ArchiveRecord>();
  /** By the path at which each was found. */
  readonly files = new Map<string, HeldFile>();
  readonly forgettings: Forgetting[] = [];
  expiry: Expiry = { type: 'expiry', sessions: [], attachments: [], histories: [], sources: [] };
  /** The files of the records that the journal lacks, or has an older revision of. */
  readonly unjournaled = new Set<string>();
  /** Files that should hold a record and do not, when the journal has none for them either. */
  readonly lostRecords = new Set<string>();
  /** Stays true once the journal is written again. Format 1 has no other copy of such a line. */
  readonly hadDamagedLines: boolean;
  /** The ids of forgotten sessions, and the hashes of forgotten paths. */
  readonly #forgotten = new Set<string>();

  constructor(root: string) {
    this.root = root;
    this.format = readFormat(root);
    this.journal = new Journal(root);
    for (const record of this.journal.read()) this.#apply(record);
    this.hadDamagedLines = this.journal.damagedLines.size > 0;

    // The folders are opened only when something shows that the journal may be behind them.
    const isBehind = listRecordFiles(root).some((file) => !this.records.has(file));
    if (isBehind || this.journal.isTorn || this.hadDamagedLines) this.readFolders();
  }

  /** Takes every record whose own file knows better than the journal. */
  readFolders(): void {
    for (const file of listRecordFiles(this.root)) {
      const isRead = this.#catchUp(file);
      if (!isRead && !this.records.has(file)) this.lostRecords.add(file);
    }
  }

  /** The record of a file, once its own folder has been asked too. Use this before changing it. */
  latest(path: string): HeldFile | undefined {
    this.#catchUp(recordFileIn(blobFolder(path)));
    return this.files.get(path);
  }

  readRecordFile(file: string): ArchiveRecord | undefined {
    const record = decodeRecord(readTextIfAny(join(this.root, file)) ?? '');
    return record && recordFileOf(record) === file ? record : undefined;
  }

  isForgotten(file: Pick<InputFile, 'sessionId' | 'path' | 'relativePath'>): boolean {
    if (this.#forgotten.size === 0) return false;
    const { sessionId, path, relativePath } = file;
    const names = sessionId ? [plainId(sessionId)] : [shortHash(path), shortHash(relativePath)];
    return names.some((name) => this.#forgotten.has(name));
  }

  /** Undefined when the blob is missing. */
  blobSize({ blob }: Pick<Generation, 'blob'>): number | undefined {
    return statSync(join(this.root, blob), { throwIfNoEntry: false })?.size;
  }

  bytesOf(generation: Generation): StoredBytes {
    const { blob, blobBytes, bytes, sha256, modified, placed, incomplete } = generation;
    return {
      location: join(this.root, blob),
      gzip: true,
      length: blobBytes,
      size: bytes,
      fingerprint: sha256,
      modified,
      placed,
      incomplete,
    };
  }

  inputOf(held: HeldFile, gone: boolean): InputFile {
    const { path, relativePath, role, sessionId, cwd, agent, container, sources } = held;
    const generations = held.generations.map((one) => this.bytesOf(one));
    return {
      path,
      relativePath,
      role,
      sessionId,
      cwd,
      worktree: held.worktree,
      agent,
      container,
      sources,
      gone,
      generations,
    };
  }

  /** Whether the journal has to be written again, even if nothing new is to be added. */
  get isJournalStale(): boolean {
    const { isTorn, hasFormat1Lines, damagedLines } = this.journal;
    return isTorn || hasFormat1Lines || damagedLines.size > 0 || this.unjournaled.size > 0;
  }

  /**
   * Brings the archive to this format, and its journal up to date. The number goes first, to keep
   * older versions out, and the journal last, so that the next run finishes what a kill cut short.
   */
  async prepareToWrite(): Promise<Notice[]> {
    const { path, damagedLines, hasFormat1Lines, lineCount } = this.journal;
    const notices: Notice[] = [];
    if (damagedLines.size > 0) {
      const lines = plural(damagedLines.size, 'damaged line');
      notices.push({ path, message: `Written again from the folders, with ${lines} set aside.` });
    } else if (lineCount === 0 && this.unjournaled.size > 0) {
      notices.push({ path, message: 'It was missing, and has been made again from the folders.' });
    }

    if (this.format !== FORMAT_VERSION) await writeFormat(this.root);
    this.format = FORMAT_VERSION;
    if (hasFormat1Lines) await this.writeRecordFiles();
    if (this.isJournalStale) await this.rewriteJournal();
    return notices;
  }

  /** The records whose own files are missing, damaged or behind. Call `readFolders` first. */
  staleRecordFiles(): [file: string, record: ArchiveRecord][] {
    return [...this.records].filter(([file, record]) => {
      const own = this.readRecordFile(file);
      return !own || revisionOf(own) < revisionOf(record);
    });
  }

  /** Writes those that are stale, and gives their number. */
  async writeRecordFiles(): Promise<number> {
    const write = ([file, record]: [string, ArchiveRecord]): Promise<void> =>
      writePrivateFile(join(this.root, file), encodeRecord(record));
    const stale = this.staleRecordFiles();
    await pMap(stale, write, { concurrency: FILES_AT_ONCE });
    return stale.length;
  }

  /** Adds or replaces a record. The blobs that it names must be on disk already. */
  async commit(change: ArchiveRecord): Promise<void> {
    // Parsing puts the fields in order, on which the name of a forgetting's file depends.
    const parsed = recordSchema.parse(change);
    const file = recordFileOf(parsed);
    const revision = revisionOf(this.records.get(file)) + 1;
    const record = parsed.type === 'forget' ? parsed : { ...parsed, revision };
    await writePrivateFile(join(this.root, file), encodeRecord(record));
    this.journal.append(record);
    this.#apply(record);
    this.lostRecords.delete(file);
  }

  /** Deletes a file's folder, with all that is in it. Rewrite the journal afterwards. */
  remove(held: HeldFile): void {
    const file = recordFileOf(held);
    erase(join(this.root, posix.dirname(file)));
    this.records.delete(file);
    this.files.delete(held.path);
  }

  /** Makes the commits durable, and drops superseded lines once they are the majority. */
  finishWriting(): Promise<void> {
    const isBloated = this.journal.lineCount > 2 * this.records.size + 100;
    return isBloated || this.isJournalStale ? this.rewriteJournal() : this.journal.sync();
  }

  async rewriteJournal(): Promise<void> {
    await this.journal.rewrite([...this.records.values()]);
    this.unjournaled.clear();
  }

  /** False when the file holds no record. */
  #catchUp(file: string): boolean {
    const own = this.readRecordFile(file);
    if (!own) return false;
    const known = this.records.get(file);
    if (!known || revisionOf(own) > revisionOf(known)) {
      this.#apply(own);
      this.unjournaled.add(file);
    }
    return true;
  }

  #apply(record: ArchiveRecord): void {
    const file = recordFileOf(record);
    const known = this.records.get(file);
    if (revisionOf(record) < revisionOf(known)) return;
    this.records.set(file, record);
    if (record.type === 'file') this.files.set(record.path, record);
    if (record.type === 'expiry') this.expiry = record;
    if (record.type === 'forget' && !known) {
      this.forgettings.push(record);
      for (const name of [...record.sessions, ...record.files]) this.#forgotten.add(name);
    }
  }
}
