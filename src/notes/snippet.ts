import { type OpenSession, placedCalls } from '../session/display/open-session.ts';

/** A reference to a whole file keeps this many of its first lines. */
const WHOLE_FILE_LINES = 40;

/** Some lines as the session last read them, for when the project's folder may not be read. */
export function snippetRead(
  { session, viewOf }: OpenSession,
  file: string,
  lines?: [number, number],
): string | undefined {
  for (const { item } of placedCalls(session.threads).reverse()) {
    const { files, parts } = viewOf(item);
    const [touch] = files;
    const [part] = parts;
    if (touch?.path !== file || !touch.lines || part?.kind !== 'code') continue;
    const [first, last] = touch.lines;
    if (!lines && first === 1) return snippetOf(part.text);
    if (lines && first <= lines[0] && lines[1] <= last) {
      return snippetOf(part.text, [lines[0] - first + 1, lines[1] - first + 1]);
    }
  }
  return undefined;
}

export function snippetOf(
  text: string,
  [first, last]: [number, number] = [1, WHOLE_FILE_LINES],
): string {
  return text
    .split('\n')
    .slice(first - 1, last)
    .join('\n')
    .trimEnd();
}
