import type { Finding } from './finding.ts';

const MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
/** An escaped line feed ends a line too, as in a service account's JSON. */
const RUN = /\\+[nr]|[A-Za-z0-9+/]+={0,2}/g;
const FULL_LINE = 32;
/** What may lie between two lines of a key: a line number, a diff mark, or the path that grep prints. */
const MAX_GAP = 300;
const MAX_KEY = 20_000;

function* keyLines(text: string, from: number, to: number, closed: boolean): Generator<Finding> {
  let lastEnd = from;
  let last: Finding | undefined;
  let seen = false;
  for (const { 0: run, index } of text.slice(from, to).matchAll(RUN)) {
    // A diff's plus sign is not part of the line, and other copies lack it.
    const start =
      from + index + Number(run.startsWith('+') && text.charAt(from + index - 1) === '\n');
    const finding = { start, end: from + index + run.length, kind: 'private-key' };
    if (!closed && start - lastEnd > MAX_GAP) break;
    if (run.length >= FULL_LINE || (run.length >= 16 && /\d/.test(run) && /[A-Z]/.test(run))) {
      yield finding;
      [lastEnd, seen, last] = [finding.end, true, undefined];
    } else if (run.length >= 4 && !/^\\|^\d+$/.test(run)) last = finding;
  }
  // The last line of a key may be short.
  if (closed && seen && last) yield last;
}

/** Finds a key line by line, so that line numbers and diff marks in front of it do not matter, and stay. */
export function* privateKeys(text: string): Generator<Finding> {
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) return;
  const markers = [...text.matchAll(MARKER)];
  for (const [position, marker] of markers.entries()) {
    const [previous, next] = [markers[position - 1], markers[position + 1]];
    const after = marker.index + marker[0].length;
    if (marker[1] !== 'END') {
      const closed = next?.[1] === 'END' && next.index - after < MAX_KEY;
      yield* keyLines(text, after, Math.min(next?.index ?? text.length, after + MAX_KEY), closed);
    } else if (!previous || previous[1] === 'END') {
      // The output of `tail` has a key's end without its beginning.
      yield* keyLines(
        text,
        Math.max(previous?.index ?? 0, marker.index - 4000),
        marker.index,
        true,
      );
    }
  }
}
