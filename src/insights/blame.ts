import { sideOf } from '../base/diff.ts';
import { holdsAt, linesOf, onlyPlaceOf } from '../base/line-blocks.ts';
import type { Replacement, Revision } from '../model/revision.ts';
import { isRedacted } from '../redact/mark.ts';
import { fatesOf, isTelling, sameLines } from './line-matching.ts';
import { replay, type Replayed, type Step } from './replay.ts';

// Blame takes a file back through its history, undoing one change at a time. A line belongs to the
// change that it vanishes with. One that vanishes otherwise, or is ever in doubt, is unknown.

/** A line of the file at some earlier time. */
interface Line {
  text: string;
  /** The position of the present line that it became, while that one is still being traced. */
  becomes?: number;
}

/** Some lines as a change found them and as it left them. */
interface Passage {
  before: string[];
  after: string[];
  /** The position at which it left them, if that was recorded. */
  at?: number;
}

type Claim = (line: Line | undefined) => void;

function textsOf(lines: readonly Line[]): string[] {
  return lines.map(({ text }) => text);
}

/** An older text, whose lines carry on the traces of the newer lines that are mapped to them. */
function tracedBack(
  older: string[],
  newer: readonly Line[],
  positions: Map<number, number>,
): Line[] {
  const traces = new Map([...positions].map(([from, to]) => [to, newer[from]?.becomes]));
  return older.map((text, position) => ({ text, becomes: traces.get(position) }));
}

function alignedWith(text: string, lines: readonly Line[]): Line[] {
  const older = linesOf(text);
  // Mostly nothing has happened between two steps.
  if (older.length === lines.length && holdsAt(textsOf(lines), older, 0)) return [...lines];
  return tracedBack(older, lines, sameLines(older, textsOf(lines)));
}

function undone(lines: readonly Line[], before: string[], claim: Claim): Line[] {
  const { kept, written } = fatesOf(before, textsOf(lines));
  for (const position of written) claim(lines[position]);
  return tracedBack(before, lines, kept);
}

/** A replacement may begin and end within a line, so it is widened to the lines that hold it. */
function passageOf({ before, after }: Replacement, lines: readonly Line[]): Passage {
  const found = before.replaceAll('\r\n', '\n');
  const left = after.replaceAll('\r\n', '\n');
  const pieces = `${textsOf(lines).join('\n')}\n`.split(left);
  if (pieces.length !== 2 || !isTelling(left)) {
    return { before: linesOf(found), after: linesOf(left) };
  }
  const [head = '', tail = ''] = pieces;
  const lineStart = head.slice(head.lastIndexOf('\n') + 1);
  const lineEnd = left.endsWith('\n') ? '' : tail.slice(0, tail.indexOf('\n') + 1);
  return {
    before: linesOf(lineStart + found + lineEnd),
    after: linesOf(lineStart + left + lineEnd),
  };
}

/** `isExact` says that the lines are the whole file just as the change left it. */
function placeOf({ after, at }: Passage, lines: string[], isExact: boolean): number | undefined {
  if (isExact && at !== undefined && holdsAt(lines, after, at)) return at;
  return after.some(isTelling) ? onlyPlaceOf(lines, after) : undefined;
}

function withoutPassage(lines: Line[], passage: Passage, claim: Claim, isExact = false): Line[] {
  const { before, after } = passage;
  const at = placeOf(passage, textsOf(lines), isExact);
  if (at !== undefined) {
    const end = at + after.length;
    const restored = undone(lines.slice(at, end), before, claim);
    return [...lines.slice(0, at), ...restored, ...lines.slice(end)];
  }
  // It cannot be undone. Any line that it may have touched must not go to an older change.
  const stayed = fatesOf(before, after).kept;
  const stayedBefore = new Set(stayed.values());
  const touched = [
    ...after.filter((_, position) => !stayed.has(position)),
    ...before.filter((_, position) => !stayedBefore.has(position)),
  ];
  const doubtful = new Set(touched.map((line) => line.trim()));
  return lines.map((line) => (doubtful.has(line.text.trim()) ? { text: line.text } : line));
}

/** Undoes a change of which only some passages are known, from the last to the first. */
function undoneInParts(present: Line[], revision: Revision, claim: Claim): Line[] {
  const { hunks = [], replacements = [] } = revision;
  let lines = present;
  for (const hunk of hunks.toReversed()) {
    const at = hunk.newStart === undefined ? undefined : hunk.newStart - 1;
    const passage = { before: sideOf(hunk, 'before'), after: sideOf(hunk, 'after'), at };
    lines = withoutPassage(lines, passage, claim, revision.after !== undefined);
  }
  if (hunks.length > 0) return lines;
  for (const replacement of replacements.toReversed()) {
    lines = withoutPassage(lines, passageOf(replacement, lines), claim);
  }
  return lines;
}

/** The file as it was before a step. */
function beforeStep(present: Line[], { step, before, after }: Replayed, claim: Claim): Line[] {
  const { revision } = step;
  if (after === undefined) {
    const lines = undoneInParts(present, revision, claim);
    return revision.before === undefined ? lines : alignedWith(revision.before, lines);
  }
  const lines = alignedWith(after, present);
  if (!step.isChange) return lines;

  const isBlindWrite = revision.after !== undefined && revision.before === undefined;
  // The text that was carried here may lack what was typed by hand. The write's own diff does not.
  if (isBlindWrite && revision.hunks) return undoneInParts(lines, revision, claim);
  if (before === undefined && revision.isOverwrite) return lines;
  return undone(lines, linesOf(before ?? ''), claim);
}

/** For each line of a text, the step that wrote it, if that is sure. Steps are oldest first. */
export function blame<Kind extends Step>(
  text: string,
  steps: readonly Kind[],
): (Kind | undefined)[] {
  let lines = linesOf(text).map((line, position): Line => ({ text: line, becomes: position }));
  const origins = lines.map((): Kind | undefined => undefined);
  const lasting = replay(steps).filter(({ step }) => !step.isRewound);
  for (const replayed of lasting.toReversed()) {
    lines = beforeStep(lines, replayed, (line) => {
      // Two different secrets leave the same mark.
      if (line?.becomes !== undefined && !isRedacted(line.text)) {
        origins[line.becomes] = replayed.step;
      }
    });
    const isTracing = lines.some(({ becomes }) => becomes !== undefined);
    if (!isTracing || replayed.step.revision.endsHistory) break;
  }
  return origins;
}
