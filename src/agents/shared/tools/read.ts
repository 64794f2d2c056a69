import { plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import type { Description } from '../../../session/tools/define.ts';
import { plain } from '../../../session/tools/parts.ts';

/** The lines of a file that a call gave. */
export interface Listing {
  /** Without their numbers. */
  lines: string[];
  /** The number of the first line. */
  first: number;
  /** What the agent remarked after them. */
  rest: string;
  /** The file's exact text, when the call is known to have given all of it. */
  whole?: string;
}

/**
 * The code at the start of an output, as far as its lines are numbered in sequence. `numberedLine`
 * has the flags `gy`, takes one line with its end, and captures the number and the text.
 */
export function numberedListing(output: string, numberedLine: RegExp): Listing | undefined {
  const lines: string[] = [];
  let first: number | undefined;
  let end = 0;
  for (const [whole, number, text = ''] of output.matchAll(numberedLine)) {
    first ??= Number(number);
    if (Number(number) !== first + lines.length) break;
    lines.push(text);
    end += whole.length;
  }
  return first === undefined ? undefined : { lines, first, rest: output.slice(end).trim() };
}

/** Agents cut a line that is longer than this. */
const LONGEST_LISTED_LINE = 2000;

/** A listing that reached the end of its file. It is the whole, if it lacks nothing before that. */
export function listedToEnd(listing: Listing, text: string): Listing {
  const mayBeCut = listing.lines.some((line) => line.length >= LONGEST_LISTED_LINE);
  return listing.first > 1 || mayBeCut ? listing : { ...listing, whole: text };
}

/** For an agent that gives a file's text as it is, from the line `first` on. */
export function bareListing(text: string, first = 1, rest = ''): Listing | undefined {
  return text === '' ? undefined : { lines: text.replace(/\n$/, '').split('\n'), first, rest };
}

/** A file that was read. Without a listing, the output is shown as it is. */
export function describeRead(path: string, output: string, listing?: Listing): Description {
  const run = { verb: 'Read', noun: 'file' };
  if (!listing) return { path, run, parts: [plain(output)], files: [{ path, action: 'read' }] };
  const { lines, first, rest, whole } = listing;
  const last = first + lines.length - 1;
  const text = lines.join('\n');
  return {
    path,
    run,
    note: first > 1 ? `lines ${first}–${last}` : plural(lines.length, 'line'),
    parts: [
      { kind: 'code', role: 'output', text, language: languageOfPath(path), startLine: first },
      plain(rest),
    ],
    files: [{ path, action: 'read', lines: [first, last] }],
    revisions: whole === undefined ? [] : [{ path, after: whole }],
  };
}
