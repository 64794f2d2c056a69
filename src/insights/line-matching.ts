import { countValues } from '../base/collections.ts';
import { type Stretch, stretchesOf } from '../base/diff.ts';

/** Fewer letters and digits than this, as in `}` or `} else {`, could be anywhere. */
const TELLING_LENGTH = 6;

export function isTelling(line: string): boolean {
  return line.replace(/[^\p{L}\p{N}]/gu, '').length >= TELLING_LENGTH;
}

function occursOnceIn(lines: readonly string[]): (line: string) => boolean {
  const counts = new Map(countValues(lines));
  return (line) => counts.get(line) === 1;
}

/** How many lines at the start of a list could as well have come from a neighbouring stretch. */
function doubtfulCount(lines: readonly string[], neighbour: Stretch | undefined): number {
  const nearby = new Set(neighbour && [...neighbour.oldLines, ...neighbour.newLines]);
  const firstSure = lines.findIndex((line) => !nearby.has(line));
  return firstSure < 0 ? lines.length : firstSure;
}

/**
 * For two texts with unrecorded changes between them, maps the position of a newer line to that of
 * the older line which it surely is. A run of equal lines counts only if one of them is telling
 * and occurs once in each text, so a `}` is known by its company and a copied block is not known.
 */
export function sameLines(older: string[], newer: string[]): Map<number, number> {
  const stretches = stretchesOf(older, newer) ?? [];
  const isOnceInOlder = occursOnceIn(older);
  const isOnceInNewer = occursOnceIn(newer);
  const isLandmark = (line: string): boolean =>
    isOnceInOlder(line) && isOnceInNewer(line) && isTelling(line);

  const positions = new Map<number, number>();
  for (const [index, { isShared, oldStart, newStart, newLines }] of stretches.entries()) {
    const isWholeText = stretches.length === 1;
    if (!isShared || !(isWholeText || newLines.some(isLandmark))) continue;
    const first = doubtfulCount(newLines, stretches[index - 1]);
    const end = newLines.length - doubtfulCount(newLines.toReversed(), stretches[index + 1]);
    for (let offset = first; offset < end; offset++) {
      positions.set(newStart + offset, oldStart + offset);
    }
  }
  return positions;
}

/** What a recorded change did to each line that it left. A line in neither list is in doubt. */
export interface LineFates {
  /** From a line's position after the change to its position before. */
  kept: Map<number, number>;
  written: number[];
}

export function fatesOf(before: string[], after: string[]): LineFates {
  const stretches = stretchesOf(before, after) ?? [];
  const changed = stretches.filter(({ isShared }) => !isShared);
  const removed = new Set(changed.flatMap(({ oldLines }) => oldLines));
  const fates: LineFates = { kept: new Map(), written: [] };
  for (const [index, { isShared, oldStart, newStart, newLines }] of stretches.entries()) {
    if (isShared) {
      // Between two rewritten passages, a `}` or an empty line is equal by chance.
      const isBetweenChanges = index > 0 && index < stretches.length - 1;
      if (isBetweenChanges && !newLines.some(isTelling)) continue;
      for (const offset of newLines.keys()) fates.kept.set(newStart + offset, oldStart + offset);
      continue;
    }
    // Of two passages that swapped places, a diff takes either one for new.
    const holdsMoved = newLines.some((line) => removed.has(line) && isTelling(line));
    const isAllMoved = newLines.every((line) => removed.has(line));
    for (const [offset, line] of newLines.entries()) {
      const wasMoved = (holdsMoved || isAllMoved) && removed.has(line);
      if (!wasMoved) fates.written.push(newStart + offset);
    }
  }
  return fates;
}
