import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Shelf } from '../../base/shelf.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Settings } from '../../config/settings.ts';
import { inputBytes, type SessionInput } from '../../model/input.ts';

/** A session takes about three times its size in memory, and several may be open at once. */
const BYTES_PER_MEMORY_MB = 32_000;
/** A call and its result are read in turns, several times each. */
const RECENT_VALUES = 4;

const unused = new FinalizationRegistry(closeSync);

/** Its file has no name, so the unredacted text in it is gone when the shelf is, also after a crash. */
class FileShelf implements Shelf {
  readonly #file: number;
  readonly #ends = [0];
  readonly #recent = new Map<number, unknown>();

  constructor(folder: string) {
    const path = join(folder, `shelf-${randomUUID()}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#file = openSync(path, 'ax+', 0o600);
    rmSync(path);
    unused.register(this, this.#file);
  }

  put(json: string): number {
    const bytes = Buffer.from(json);
    writeFileSync(this.#file, bytes);
    return this.#ends.push((this.#ends.at(-1) ?? 0) + bytes.length) - 1;
  }

  get(place: number): unknown {
    if (!this.#recent.has(place)) {
      const [start = 0, end = 0] = this.#ends.slice(place - 1, place + 1);
      const bytes = Buffer.allocUnsafe(end - start);
      readSync(this.#file, bytes, 0, bytes.length, start);
      if (this.#recent.size >= RECENT_VALUES) this.#recent.clear();
      this.#recent.set(place, JSON.parse(bytes.toString()));
    }
    return this.#recent.get(place);
  }
}

/** Whether a session is too large to be held in memory whole. */
export function isBulky(input: SessionInput | undefined, settings: Settings): boolean {
  return input !== undefined && inputBytes(input) > settings.max_memory_mb * BYTES_PER_MEMORY_MB;
}

export function shelfFor(input: SessionInput | undefined, settings: Settings): Shelf | undefined {
  return isBulky(input, settings) ? new FileShelf(dataPaths(settings.data_dir).cache) : undefined;
}
