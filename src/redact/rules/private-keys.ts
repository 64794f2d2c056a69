import type { Finding } from './finding.ts';

const MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
/** A run of base64, or an escaped line feed, which ends a line in a service account's JSON. */
const RUN = /\\+[nr]|[A-Za-z0-9+/]+={0,2}/g;
const FULL_LINE = 32;
/** Between two lines of a key may lie a line number, a diff mark, or the path that grep prints. */
const MAX_GAP = 300;
const MAX_KEY = 20_000;
/** How far back to look from an end marker that has no beginning. */
const MAX_TAIL = 4000;

/** A stretch of text that may hold a key. */
interface Stretch {
  from: number;
  to: number;
  /** Whether the key's end marker is at `to`. */
  isClosed: boolean;
}

function isKeyLine(run: string): boolean {
  return run.length >= FULL_LINE || (run.length >= 16 && /\d/.test(run) && /[A-Z]/.test(run));
}

/** A key's last line may be short. An escape or a line number is no such line. */
function mayBeLastLine(run: string): boolean {
  return run.length >= 4 && !/^\\|^\d+$/.test(run);
}

function* keyLines(text: string, { from, to, isClosed }: Stretch): Generator<Finding> {
  let previousLine: Finding | undefined;
  let shortLine: Finding | undefined;
  for (const { 0: run, index } of text.slice(from, to).matchAll(RUN)) {
    const runStart = from + index;
    // A diff's plus sign is not part of the line, and other copies of the key lack it.
    const hasDiffMark = run.startsWith('+') && text.charAt(runStart - 1) === '\n';
    const start = hasDiffMark ? runStart + 1 : runStart;
    const gap = start - (previousLine?.end ?? from);
    if (!isClosed && gap > MAX_GAP) break;

    const finding = { start, end: runStart + run.length, kind: 'private-key' };
    if (isKeyLine(run)) {
      yield finding;
      previousLine = finding;
      shortLine = undefined;
    } else if (mayBeLastLine(run)) {
      shortLine = finding;
    }
  }
  if (isClosed && previousLine && shortLine) yield shortLine;
}

function isEnd(marker: RegExpExecArray | undefined): boolean {
  return marker?.[1] === 'END';
}

/** Finds a key line by line, so that line numbers and diff marks in front of it can stay. */
export function* privateKeys(text: string): Generator<Finding> {
  const markers = [...text.matchAll(MARKER)];
  for (const [position, marker] of markers.entries()) {
    const previous = markers[position - 1];
    const next = markers[position + 1];
    if (!isEnd(marker)) {
      const from = marker.index + marker[0].length;
      const nextAt = next?.index ?? text.length;
      const isClosed = isEnd(next) && nextAt - from < MAX_KEY;
      yield* keyLines(text, { from, to: Math.min(nextAt, from + MAX_KEY), isClosed });
    } else if (!previous || isEnd(previous)) {
      // The output of `tail` has a key's end without its beginning.
      const from = Math.max(previous?.index ?? 0, marker.index - MAX_TAIL);
      yield* keyLines(text, { from, to: marker.index, isClosed: true });
    }
  }
}
