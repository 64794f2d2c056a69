import type { Hunk } from '../../base/diff.ts';
import type { Paint, Style } from './paint.ts';

const SIGN_STYLES: Record<string, Style> = { '+': 'green', '-': 'red' };

function headerOf({ oldStart, newStart }: Hunk): string {
  return oldStart === undefined ? '@@' : `@@ -${oldStart} +${newStart ?? oldStart} @@`;
}

export function drawDiff(hunks: readonly Hunk[], paint: Paint): string[] {
  const drawLine = (line: string): string =>
    paint(line.replace(/\r$/, ''), SIGN_STYLES[line.charAt(0)]);
  return hunks.flatMap((hunk) => [paint(headerOf(hunk), 'cyan'), ...hunk.lines.map(drawLine)]);
}
