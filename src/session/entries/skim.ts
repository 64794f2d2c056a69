import { createHash } from 'node:crypto';
import { ensure } from '../../base/collections.ts';
import type { TextLine } from '../../base/lines.ts';
import type { KeptEntry } from './entry.ts';

/** Numbers of lines, by their `source`. */
export type LinesBySource = Record<string, number[]>;

/** Where a record was found, and what a transcript kept of it. */
export interface NotedRecord {
  /** Names one generation of one file. */
  source: string;
  line: number;
  threadId: string;
  timestamp?: string;
  /** Empty for a copy. */
  entries: KeptEntry[];
  /** See `ReadRecord`. */
  standsAlone: boolean;
}

/** One pass over a session's files. It leaves some lines unread, and notes what the others held. */
export class Skim {
  readonly records: NotedRecord[] = [];
  readonly #linesToSkip: LinesBySource;
  readonly #generations = new Map<string, number>();
  readonly #skippedText = createHash('sha256');
  #source = '';
  #skippedHere = new Set<number>();

  constructor(linesToSkip: LinesBySource = {}) {
    this.#linesToSkip = linesToSkip;
  }

  /** Differs between two passes if a skipped line has been changed, moved or removed. */
  get skippedHash(): string {
    return this.#skippedText.copy().digest('hex');
  }

  beginFile(path: string): void {
    const generation = ensure(this.#generations, path, () => 0);
    this.#generations.set(path, generation + 1);
    this.#source = `${generation} ${path}`;
    this.#skippedHere = new Set(this.#linesToSkip[this.#source]);
  }

  skips({ number, text }: TextLine): boolean {
    if (!this.#skippedHere.has(number)) return false;
    this.#skippedText.update(text);
    return true;
  }

  note(record: Omit<NotedRecord, 'source'>): void {
    this.records.push({ source: this.#source, ...record });
  }
}
