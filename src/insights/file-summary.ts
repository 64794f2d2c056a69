import { groupBy, sumOf } from '../base/collections.ts';
import type { FileTouch } from '../model/call-view.ts';
import type { FileEvent } from './file-activity.ts';

/** One file's share of some activity. */
export interface FileSummary {
  path: string;
  reads: number;
  /** The ranges of lines that were read, in order and joined where they touch. */
  ranges: [number, number][];
  searches: number;
  edits: number;
  writes: number;
  added: number;
  removed: number;
  events: FileEvent[];
}

function joinedRanges(ranges: [number, number][]): [number, number][] {
  const joined: [number, number][] = [];
  for (const [first, last] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = joined.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined;
}

export function summariseFiles(all: readonly FileEvent[]): FileSummary[] {
  return [...groupBy(all, ({ path }) => path)].map(([path, events]) => {
    const count = (action: FileTouch['action']): number =>
      events.filter((event) => event.action === action).length;
    return {
      path,
      reads: count('read'),
      ranges: joinedRanges(events.flatMap(({ lines }) => (lines ? [lines] : []))),
      searches: count('search'),
      edits: count('edit'),
      writes: count('write'),
      added: sumOf(events, ({ added = 0 }) => added),
      removed: sumOf(events, ({ removed = 0 }) => removed),
      events,
    };
  });
}
