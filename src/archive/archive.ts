import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { ensure } from '../base/collections.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { shortHash } from '../base/hash.ts';
import { tryParseJson } from '../base/json.ts';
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

async function replaceFile(path: string, text: string): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  await writeAtomically(path, text, { mode: OWNER_ONLY.file });
}

function checkFormat(root: string): void {
  const version = Number(readFileSync(join(root, FORMAT_FILE), 'utf8'));
  if (version === FORMAT_VERSION) return;
  const newer = version > FORMAT_VERSION;
  throw new UserError(
    `The archive in ${root} has ${newer ? `format ${version}` : `a damaged ${FORMAT_FILE} file`}.`,
    {
      hint: newer
        ? `This Scrollback reads format ${FORMAT_VERSION}, and has changed nothing. Upgrade it.`
        : `That file should hold the format's number, which is ${FORMAT_VERSION} for this Scrollback.`,
      exitCode: ExitCode.Data,
    },
  );
}

/** What an archive holds. Reading needs no lock, and writing needs the data directory's. */
export class Archive {
  readonly root: string;
  /** By the path at which each was found. */
  readonly files = new Map<string, HeldFile>();
  readonly forgettings: Forgetting[] = [];
  /** Lines of the journal that cannot be read, by their number. */
  readonly damagedLines = new Map<number, string>();
  readonly #forgotten = new Set<string>();
  readonly #blobSizes = new WeakMap<Generation, number>();
  #lineCount = 0;
  #tornTail = false;

  constructor(root: string) {
    this.root = root;
    if (isArchive(root)) checkFormat(root);
    const lines = existsSync(this.journalPath)
      ? readFileSync(this.journalPath, 'utf8').split('\n')
      : [''];
    // A kill can leave half of the last line. What it described was never committed.
    this.#tornTail = lines.at(-1) !== '';
    lines.forEach((text, index) => {
      const line = journalLineSchema.safeParse(tryParseJson(text)).data;
      if (line) this.#apply(line);
      else if (text.trim() && index < lines.length - 1) this.damagedLines.set(index + 1, text);
    });
  }

  get journalPath(): string {
    return join(this.root, 'journal.jsonl');
  }

  isForgotten({
    sessionId,
    path,
    relativePath,
  }: Pick<InputFile, 'sessionId' | 'path' | 'relativePath'>): boolean {
    if (this.#forgotten.size === 0) return false;
    const names = sessionId ? [plainId(sessionId)] : [shortHash(path), shortHash(relativePath)];
    return names.some((name) => this.#forgotten.has(name));
  }

  /** Whether a generation's blob still has all that was committed. */
  isIntact(generation: Generation): boolean {
    const sizeOnDisk = (): number =>
      statSync(join(this.root, generation.blob), { throwIfNoEntry: false })?.size ?? -1;
    return ensure(this.#blobSizes, generation, sizeOnDisk) >= generation.blobBytes;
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
    mkdirSync(this.root, { recursive: true, mode: OWNER_ONLY.folder });
    if (!isArchive(this.root))
      await replaceFile(join(this.root, FORMAT_FILE), `${FORMAT_VERSION}\n`);
    if (this.#tornTail) await this.rewrite();
  }

  /** The blobs that a line names must be on disk before it is. */
  commit(line: JournalLine): void {
    // After a failed write, a new line must not be joined to the half that was left.
    const text = `${this.#tornTail ? '\n' : ''}${JSON.stringify(line)}\n`;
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

  /** Damaged lines are kept, since a person may be able to mend them. */
  async rewrite(): Promise<void> {
    const lines = [...this.forgettings, ...this.files.values()].map((line) => JSON.stringify(line));
    await replaceFile(this.journalPath, [...this.damagedLines.values(), ...lines, ''].join('\n'));
    this.#lineCount = lines.length;
    this.#tornTail = false;
  }

  #apply(line: JournalLine): void {
    this.#lineCount++;
    if (line.type === 'file') {
      this.files.set(line.path, line);
      return;
    }
    this.forgettings.push(line);
    for (const name of [...line.sessions, ...line.files]) this.#forgotten.add(name);
  }
}
