import type { Hunk } from '../../base/diff.ts';
import type { Paint } from './paint.ts';

export function drawDiff(hunks: readonly Hunk[], paint: Paint): string[] {
  return hunks.flatMap(({ oldStart, newStart, lines }) => [
    paint(oldStart === undefined ? '@@' : `@@ -${oldStart} +${newStart ?? oldStart} @@`, 'cyan'),
    ...lines.map((line) =>
      paint(
        line.replace(/\r$/, ''),
        line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : undefined,
      ),
    ),
  ]);
}
