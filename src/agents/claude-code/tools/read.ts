import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { plain } from '../../../session/tools/parts.ts';

/** A line's number, an arrow or a tab, and its text. An empty line may have only the number. */
const NUMBERED_LINES = / *(\d+)(?:→|\t|(?=\n|$))([^\n]*)(?:\n|$)/gy;

interface Listing {
  /** Without their numbers. */
  lines: string[];
  /** The number of the first line. */
  first: number;
  /** What follows the numbered lines. */
  rest: string;
}

/** The code at the start of an output, as far as its lines are numbered in sequence. */
function readListing(output: string): Listing | undefined {
  const lines: string[] = [];
  let first: number | undefined;
  let end = 0;
  for (const [whole, number, text = ''] of output.matchAll(NUMBERED_LINES)) {
    first ??= Number(number);
    if (Number(number) !== first + lines.length) break;
    lines.push(text);
    end += whole.length;
  }
  return first === undefined ? undefined : { lines, first, rest: output.slice(end).trim() };
}

export const readTool = defineTool({
  names: ['Read'],
  category: 'read',
  input: z.looseObject({ file_path: z.string() }),
  describe({ input: { file_path: path }, output }) {
    const run = { verb: 'Read', noun: 'file' };
    const listing = readListing(output);
    if (!listing) return { path, run, parts: [plain(output)], files: [{ path, action: 'read' }] };
    const { lines, first, rest } = listing;
    const last = first + lines.length - 1;
    return {
      path,
      run,
      note: first > 1 ? `lines ${first}–${last}` : plural(lines.length, 'line'),
      parts: [
        {
          kind: 'code',
          role: 'output',
          text: lines.join('\n'),
          language: languageOfPath(path),
          startLine: first,
        },
        plain(rest),
      ],
      files: [{ path, action: 'read', lines: [first, last] }],
    };
  },
});
