import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { decodeText } from '../model/decode.ts';

const MAX_FILE_BYTES = 8 << 20;
/** A reference to a whole file keeps this many of its first lines. */
const WHOLE_FILE_LINES = 40;

/** The text of a file inside a project. Undefined when it is missing, or when a link or `..` leads outside. */
export function readProjectFile(project: string, file: string): string | undefined {
  try {
    const path = realpathSync(resolve(project, file));
    const way = relative(realpathSync(project), path);
    const stats = statSync(path);
    const isPrivate = /(?:^|[\\/])\.(?:credentials|claude)\.json$/.test(path);
    const allowed =
      !way.startsWith('..') && !isAbsolute(way) && !isPrivate && stats.isFile() && stats.size < MAX_FILE_BYTES;
    return allowed ? decodeText(readFileSync(path)).replaceAll('\r\n', '\n') : undefined;
  } catch {
    return undefined;
  }
}

export function snippetOf(text: string, [first, last]: [number, number] = [1, WHOLE_FILE_LINES]): string {
  return text
    .split('\n')
    .slice(first - 1, last)
    .join('\n')
    .trimEnd();
}
