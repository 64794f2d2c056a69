import { NO_RECORDS, type OddRecord, type RecordTally } from '../../model/tally.ts';

/** Accounts for every record of a session, so that none is dropped in silence. */
export class RecordCounter {
  readonly tally: RecordTally = { ...NO_RECORDS };
  readonly oddRecords: OddRecord[] = [];
  readonly #shownByThread = new Map<string, number>();

  countShown(threadId: string): void {
    this.tally.read += 1;
    this.tally.shown += 1;
    this.#shownByThread.set(threadId, this.#shownIn(threadId) + 1);
  }

  countHidden(): void {
    this.tally.read += 1;
    this.tally.hidden += 1;
  }

  countOdd(record: OddRecord): void {
    this.tally.read += 1;
    this.tally[record.kind] += 1;
    this.oddRecords.push(record);
  }

  /** Counts some of a thread's shown records as hidden after all. By default, all of them. */
  hide(threadId: string, count = this.#shownIn(threadId)): void {
    this.tally.shown -= count;
    this.tally.hidden += count;
    this.#shownByThread.set(threadId, this.#shownIn(threadId) - count);
  }

  #shownIn(threadId: string): number {
    return this.#shownByThread.get(threadId) ?? 0;
  }
}
