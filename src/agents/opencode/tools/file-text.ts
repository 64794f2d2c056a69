import type { Description } from '../../../session/tools/define.ts';
import { describeRead, listedToEnd, numberedListing } from '../../shared/tools/read.ts';
import { describeFolder } from '../../shared/tools/search.ts';

/** Early versions wrap a file in `<file>`, and number its lines as "00001| text". */
const OPENING = /^(?:<path>.*<\/path>\n<type>.*<\/type>\n)?<(?:content|file|entries)>\n?/;
const CLOSING = /\n?<\/(?:content|file|entries)>(?=\s*(?:$|<system-reminder>))/;
const NUMBERED_LINE = /(\d+)[:|] ?([^\n]*)(?:\n|$)/gy;
const END_OF_FILE = /^\(End of file - total \d+ lines\)/;

/** A file or a folder as OpenCode gives it to the model, after a call or with a prompt. */
export function describeFileText(path: string, output: string): Description {
  const text = output.replace(OPENING, '').replace(CLOSING, '');
  const isFolder = OPENING.exec(output)?.[0].includes('<entries>');
  if (isFolder) return describeFolder(path, text);
  const listing = numberedListing(text, NUMBERED_LINE);
  if (!listing || !END_OF_FILE.test(listing.rest)) return describeRead(path, text, listing);
  listing.rest = listing.rest.replace(END_OF_FILE, '').trim();
  // Whether the last line had an end is not recorded. Nearly every file's does.
  const whole = `${listing.lines.join('\n').replace(/\n$/, '')}\n`;
  return describeRead(path, text, listedToEnd(listing, whole));
}
