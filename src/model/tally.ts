/** What became of the records that were read. `read` is the sum of the other four. */
export interface RecordTally {
  read: number;
  shown: number;
  /** Bookkeeping, copies of other records, warm-ups and private state. */
  hidden: number;
  unknown: number;
  damaged: number;
}

export const NO_RECORDS: RecordTally = { read: 0, shown: 0, hidden: 0, unknown: 0, damaged: 0 };

export function addTallies(a: RecordTally, b: RecordTally): RecordTally {
  return {
    read: a.read + b.read,
    shown: a.shown + b.shown,
    hidden: a.hidden + b.hidden,
    unknown: a.unknown + b.unknown,
    damaged: a.damaged + b.damaged,
  };
}

export function tallyWithout(whole: RecordTally, part: RecordTally): RecordTally {
  return {
    read: whole.read - part.read,
    shown: whole.shown - part.shown,
    hidden: whole.hidden - part.hidden,
    unknown: whole.unknown - part.unknown,
    damaged: whole.damaged - part.damaged,
  };
}

/** An unknown or damaged record, named by its position because its text may hold a secret. */
export interface OddRecord {
  kind: 'unknown' | 'damaged';
  path: string;
  line: number;
  /** The unknown type, or why the line could not be read. */
  reason: string;
  /** The version of the agent that wrote it. */
  version?: string;
}
