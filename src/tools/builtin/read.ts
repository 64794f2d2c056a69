import * as z from 'zod';
import { plural } from '../../model/format.ts';
import { languageOfPath } from '../../model/languages.ts';
import { defineTool } from '../define.ts';
import { plain } from '../parts.ts';

const NUMBERED = /^ *(\d+)(?:→|\t|$)/;

/** The code in a listing, when every line of it is numbered in sequence. */
function unnumbered(output: string): { lines: string[]; first: number; rest: string } | undefined {
  const listing = output.split('\n');
  const first = Number(NUMBERED.exec(listing[0] ?? '')?.[1] ?? NaN);
  const lines: string[] = [];
  for (const line of listing) {
    const [prefix, number] = NUMBERED.exec(line) ?? [];
    if (prefix === undefined || Number(number) !== first + lines.length) break;
    lines.push(line.slice(prefix.length));
  }
  return lines.length > 0 ? { lines, first, rest: listing.slice(lines.length).join('\n').trim() } : undefined;
}

export const readTool = defineTool({
  names: ['Read'],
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
        { kind: 'code', role: 'output', text: lines.join('\n'), language: languageOfPath(path), startLine: first },
        plain(rest),
      ],
      files: [{ path, action: 'read', lines: [first, last] }],
    };
  },
});
