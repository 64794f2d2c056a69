import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { plain } from '../../../session/tools/parts.ts';

const NUMBERED = / *(\d+)(?:→|\t|(?=\n|$))([^\n]*)(?:\n|$)/y;

/** The code in a listing, as far as its lines are numbered in sequence. */
function unnumbered(output: string): { lines: string[]; first: number; rest: string } | undefined {
  const lines: string[] = [];
  let [first, end] = [0, 0];
  NUMBERED.lastIndex = 0;
  for (let line = NUMBERED.exec(output); line; line = NUMBERED.exec(output)) {
    if (end === 0) first = Number(line[1]);
    if (Number(line[1]) !== first + lines.length) break;
    lines.push(line[2] ?? '');
    end = NUMBERED.lastIndex;
  }
  return lines.length > 0 ? { lines, first, rest: output.slice(end).trim() } : undefined;
}

export const readTool = defineTool({
  names: ['Read'],
  category: 'read',
  input: z.looseObject({ file_path: z.string() }),
  describe({ input: { file_path: path }, output }) {
    const run = { verb: 'Read', noun: 'file' };
    const listing = unnumbered(output);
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
