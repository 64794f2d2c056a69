import * as z from 'zod';
import { asObject, type JsonObject } from '../../../base/json.ts';
import { defineTool } from '../../../session/tools/define.ts';
import {
  describeRead,
  listedToEnd,
  type Listing,
  numberedListing,
} from '../../shared/tools/read.ts';

/** A line's number, an arrow or a tab, and its text. An empty line may have only the number. */
const NUMBERED_LINES = / *(\d+)(?:→|\t|(?=\n|$))([^\n]*)(?:\n|$)/gy;

function listingOf(output: string, detail: JsonObject): Listing | undefined {
  const listing = numberedListing(output, NUMBERED_LINES);
  // The count takes the end of the last line for one more line, and so does the listing.
  const isWhole =
    listing !== undefined && listing.lines.length === asObject(detail.file).totalLines;
  return isWhole ? listedToEnd(listing, listing.lines.join('\n')) : listing;
}

export const readTool = defineTool({
  names: ['Read'],
  category: 'read',
  input: z.looseObject({ file_path: z.string() }),
  describe: ({ input, output, detail }) =>
    describeRead(input.file_path, output, listingOf(output, detail)),
});
