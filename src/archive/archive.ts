import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { ExitCode, UserError } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { shortHash } from '../base/hash.ts';
import { tryParseJson } from '../base/json.ts';
import { writePrivateFile } from '../base/private-file.ts';
import { plainId } from '../model/ids.ts';
import type { InputFile, StoredBytes } from '../model/input.ts';
import {
  type Forgetting,
  type Generation,
  type HeldFile,
  type JournalLine,
  journalLineSchema,
} from './journal.ts';

const FORMAT_VERSION = 1;
const FORMAT_FILE = 'scrollback-archive';

export function isArchive(folder: string): boolean {
  return existsSync(join(folder, FORMAT_FILE));
}

function checkFormat(root: string): void {
  const version = Number(readFileSync(join(root, FORMAT_FILE), 'utf8'));
  if (version === FORMAT_VERSION) return;
  if (version > FORMAT_VERSION) {
    throw new UserError(`The archive in ${root} has format ${version}.`, {
      hint: `This Scrollback reads format ${FORMAT_VERSION}, and has changed nothing. Upgrade it.`,
      exitCode: ExitCode.Data,
    });
  }
  throw new UserError(`The archive in ${root} has a damaged ${FORMAT_FILE} file.`, {
    hint:
      "That file should hold the format's number, " +
      `which is ${FORMAT_VERSION} for this Scrollback.`,
    exitCode: ExitCode.Data,
  });
}

/** What an archive holds. To write to it, the caller must hold the data directory's lock. */
export class Archive {
  readonly root: string;
  /** By the path at which each was found. */
  readonly files = new Map<string, HeldFile>();
  readonly forgettings: Forgetting[] = [];
  /** Lines of the journal that cannot be read, by their number. */
  readonly damagedLines = new Map<number, string>();
  /** The ids of forgotten sessions, and the hashes of forgotten paths. */
  readonly #forgotten = new Set<string>();
  #lineCount = 0;
  /** Whether the journal ends in the middle of a line. */
  #tornTail = false;

  constructor(root: string) {
    this.root = root;
    if (isArchive(root)) checkFormat(root);
    const journal = existsSync(this.journalPath) ? readFileSync(this.journalPath, 'utf8') : '';
    const lines = journal.split('\n');
    // A kill can leave half of the last line. That is no damage, since it was never committed.
    this.#tornTail = lines.at(-1) !== '';
    for (const [index, text] of lines.entries()) {
      const line = journalLineSchema.safeParse(tryParseJson(text)).data;
      const isLast = index === lines.length - 1;
      if (line) this.#apply(line);
      else if (text.trim() && !isLast) this.damagedLines.set(index + 1, text);
    }
  }

  get journalPath(): string {
    return join(this.root, 'journal.jsonl');
  }

  isForgotten({
    sessionId,
    path,
    relativePath,
  }: Pick<InputFile, 'sessionId' | 'path' | 'relativePath'>): boolean {
    const names = sessionId ? [plainId(sessionId)] : [shortHash(path), shortHash(relativePath)];
    return names.some((name) => this.#forgotten.has(name));
  }

  /** Whether a generation's blob still has all that was committed. */
  isIntact({ blob, blobBytes }: Generation): boolean {
    const stats = statSync(join(this.root, blob), { throwIfNoEntry: false });
    return stats !== undefined && stats.size >= blobBytes;
  }

  bytesOf({ blob, blobBytes, bytes: size, sha256, modified }: Generation): StoredBytes {
    return {
      location: join(this.root, blob),
      gzip: true,
      length: blobBytes,
      size,
      fingerprint: sha256,
      modified,
    };
  }

  inputOf(
    { path, relativePath, role, sessionId, cwd, generations }: HeldFile,
    gone: boolean,
  ): InputFile {
    return {
      path,
      relativePath,
      role,
      sessionId,
      cwd,
      gone,
      generations: generations.map((one) => this.bytesOf(one)),
    };
  }

  async prepareToWrite(): Promise<void> {
    if (!isArchive(this.root)) {
      await writePrivateFile(join(this.root, FORMAT_FILE), `${FORMAT_VERSION}\n`);
    }
    if (this.#tornTail) await this.rewrite();
  }

  /** Adds a line to the journal. The blobs that it names must be on disk already. */
  commit(line: JournalLine): void {
    // After a failed write, a new line must not be joined to the half that was left.
    const separator = this.#tornTail ? '\n' : '';
    const text = `${separator}${JSON.stringify(line)}\n`;
    this.#tornTail = true;
    appendFileSync(this.journalPath, text, { mode: OWNER_ONLY.file });
    this.#tornTail = false;
    this.#apply(line);
  }

  /** Makes the commits durable, and drops superseded lines once they are the majority. */
  async finishWriting(): Promise<void> {
    if (this.#lineCount > 2 * this.files.size + 100) return this.rewrite();
    const journal = await open(this.journalPath, 'a', OWNER_ONLY.file);
    await journal.sync().finally(() => journal.close());
  }

  /** Drops superseded lines. Damaged ones are kept, since a person may be able to mend them. */
  async rewrite(): Promise<void> {
    const lines = [...this.forgettings, ...this.files.values()].map((line) => JSON.stringify(line));
    const text = [...this.damagedLines.values(), ...lines, ''].join('\n');
    await writePrivateFile(this.journalPath, text);
    this.#lineCount = lines.length;
    this.#tornTail = false;
  }

  #apply(line: JournalLine): void {
    this.#lineCount += 1;
    if (line.type === 'file') {
      this.files.set(line.path, line);
      return;
    }
    this.forgettings.push(line);
    for (const name of [...line.sessions, ...line.files]) this.#forgotten.add(name);
  }
}
