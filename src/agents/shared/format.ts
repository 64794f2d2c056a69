import type { Line } from '../../base/lines.ts';
import type { SourceRecord } from '../../model/input.ts';

/** Turns one file's lines into records in the shape of Claude Code's own. */
export interface RecordReader {
  read(line: Line): SourceRecord[];
  /** Gives whatever is still held at the end of the file. */
  end?(): SourceRecord[];
}

export interface SourceFormat {
  /** `head` is the start of the file's text, and `name` its path. */
  recognises(head: string, name: string): boolean;
  reader(name: string): RecordReader;
}
