import * as z from 'zod';
import { asText } from '../../../base/json.ts';
import { looseNumber, looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { describeEdit, describeWrite } from '../../shared/tools/edit.ts';
import { bareListing, describeRead, listedToEnd } from '../../shared/tools/read.ts';
import {
  describeFolder,
  describeSearch,
  foundFiles,
  foundLines,
} from '../../shared/tools/search.ts';
import { hunksOfNumberedDiff } from './numbered-diff.ts';

/** Such as "[120 more lines in file. Use offset=81 to continue.]". */
const READ_REMARK = /\n\n(\[[^\n]*Use offset=\d+[^\n]*\])$/;
/** What stands in place of a file's text. */
const NO_TEXT = /^(?:Read image file \[|\[Line \d+ is )/;
const SEARCH_REMARK = /^(?:No (?:files|matches) found|\[.*\]$)/;

/** pi takes `@a.ts` and `./a.ts` for `a.ts`, so all three have one history. */
const filePath = z.string().transform((path) => path.replace(/^@?(?:\.\/)?(?=.)/, ''));

export const readTool = defineTool({
  names: ['read'],
  category: 'read',
  input: z.looseObject({ path: filePath, offset: looseNumber }),
  describe({ input: { path, offset = 1 }, output }) {
    if (NO_TEXT.test(output)) return describeRead(path, output);
    const remark = READ_REMARK.exec(output)?.[1];
    const text = output.replace(READ_REMARK, '');
    const listing = bareListing(text, Math.max(1, offset), remark);
    const reachesEnd = listing !== undefined && remark === undefined;
    return describeRead(path, output, reachesEnd ? listedToEnd(listing, text) : listing);
  },
});

export const writeTool = defineTool({
  names: ['write'],
  category: 'edit',
  input: z.looseObject({ path: filePath, content: z.string() }),
  describe: (context) =>
    describeWrite(context, { path: context.input.path, content: context.input.content }),
});

const replacement = z.looseObject({ oldText: z.string(), newText: z.string() });

export const editTool = defineTool({
  names: ['edit'],
  category: 'edit',
  input: z.union([
    z.looseObject({ path: filePath, edits: z.array(replacement) }),
    // Earlier releases took one replacement.
    replacement.extend({ path: filePath }).transform((one) => ({ path: one.path, edits: [one] })),
  ]),
  describe(context) {
    const { path, edits } = context.input;
    const replacements = edits.map(({ oldText, newText }) => ({ before: oldText, after: newText }));
    const hunks = hunksOfNumberedDiff(asText(context.detail.diff) ?? '');
    return describeEdit(context, { path, replacements, hunks });
  },
});

export const searchTool = defineTool({
  names: ['grep', 'find'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), path: looseText, glob: looseText }),
  describe(context) {
    const { pattern, path, glob } = context.input;
    const byName = context.name === 'find';
    const describeFound = byName ? foundFiles : foundLines;
    const found = describeFound(context, SEARCH_REMARK);
    // What is found is named from the folder that was searched, and not from the session's.
    const isFromSession = context.relative(path ?? '.') === context.relative('.');
    const files = isFromSession ? found.files : [];
    return describeSearch(context, { pattern, path, filter: glob, byName }, { ...found, files });
  },
});

export const listTool = defineTool({
  names: ['ls'],
  category: 'search',
  input: z.looseObject({ path: looseText }),
  describe: ({ input, output }) => describeFolder(input.path, output),
});
