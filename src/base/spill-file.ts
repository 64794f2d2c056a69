import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OWNER_ONLY } from './file-modes.ts';

/** A value is often read twice in a row. Keeping a few saves some percent of a large build. */
const RECENT_VALUES = 4;

const closeWhenUnused = new FinalizationRegistry(closeSync);

/**
 * Keeps JSON values on disk instead of in memory. The file is unlinked as soon as it is open, so
 * what it holds is gone with the process, also after a crash.
 */
export class SpillFile {
  readonly #descriptor: number;
  /** Where each value ends in the file, after a zero for where the first begins. */
  readonly #offsets = [0];
  readonly #recent = new Map<number, unknown>();

  constructor(folder: string) {
    const path = join(folder, `spill-${randomUUID()}`);
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
    this.#descriptor = openSync(path, 'ax+', OWNER_ONLY.file);
    rmSync(path);
    closeWhenUnused.register(this, this.#descriptor);
  }

  /** Gives the index by which `get` finds the value. */
  put(json: string): number {
    const bytes = Buffer.from(json);
    writeFileSync(this.#descriptor, bytes);
    const index = this.#offsets.length - 1;
    const start = this.#offsets[index] ?? 0;
    this.#offsets.push(start + bytes.length);
    return index;
  }

  get(index: number): unknown {
    if (!this.#recent.has(index)) {
      if (this.#recent.size >= RECENT_VALUES) this.#recent.clear();
      this.#recent.set(index, this.#read(index));
    }
    return this.#recent.get(index);
  }

  #read(index: number): unknown {
    const start = this.#offsets[index] ?? 0;
    const end = this.#offsets[index + 1] ?? start;
    const bytes = Buffer.allocUnsafe(end - start);
    readSync(this.#descriptor, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString());
  }
}
