import * as z from 'zod';
import { asText } from '../../../base/json.ts';
import { lenient, looseFlag, looseNumber, looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields, terminal } from '../../../session/tools/parts.ts';
import { describeEdit, describeWrite } from '../../shared/tools/edit.ts';
import { bareListing, describeRead, listedToEnd } from '../../shared/tools/read.ts';
import { hunksOfDiff } from '../../shared/tools/unified-diff.ts';

/** Stands before a part of a file, and has the number of its first line. */
const EXCERPT_HEADER =
  /^\s*IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)[^]*?--- FILE CONTENT \(truncated\) ---\n/;
const BINARY_NOTE = /^(?:Binary content|Cannot display content of binary file)/;
const FILE_HEADING = /^--- (\S*[\\/].*) ---$/gm;

const readTool = defineTool({
  names: ['read_file'],
  category: 'read',
  input: z.union([
    z.looseObject({ file_path: z.string() }).transform((input) => input.file_path),
    z.looseObject({ absolute_path: z.string() }).transform((input) => input.absolute_path),
  ]),
  describe({ input: path, output }) {
    const [header = '', first = 1] = EXCERPT_HEADER.exec(output) ?? [];
    const text = output.slice(header.length);
    const listing = BINARY_NOTE.test(text) ? undefined : bareListing(text, Number(first));
    const shown = listing && header === '' ? listedToEnd(listing, text) : listing;
    return { label: 'Read', ...describeRead(path, output, shown) };
  },
});

const patterns = lenient(z.array(z.string()));

const readManyTool = defineTool({
  names: ['read_many_files'],
  category: 'read',
  input: z.looseObject({ paths: patterns, include: patterns }),
  describe({ input: { paths = [], include = [] }, output, relative }) {
    const target = [...paths, ...include].map(relative).join(', ');
    const found = [...output.matchAll(FILE_HEADING)];
    return {
      label: 'Read',
      target,
      parts: [fields({ Files: target }), terminal(output)],
      files: found.map(([, path = '']) => ({ path, action: 'read' })),
    };
  },
});

const writeTool = defineTool({
  names: ['write_file'],
  category: 'edit',
  input: z.looseObject({ file_path: z.string(), content: z.string() }),
  describe(context) {
    const { file_path: path, content } = context.input;
    const hunks = hunksOfDiff(asText(context.detail.fileDiff));
    return { label: 'Write', ...describeWrite(context, { path, content, hunks }) };
  },
});

const replaceTool = defineTool({
  names: ['replace'],
  category: 'edit',
  input: z.looseObject({
    file_path: z.string(),
    old_string: looseText,
    new_string: z.string(),
    allow_multiple: looseFlag,
    expected_replacements: looseNumber,
  }),
  describe(context) {
    const { file_path: path, old_string: before = '', new_string: after } = context.input;
    const { allow_multiple: mayBeMany, expected_replacements: count = 1 } = context.input;
    const replacements = [{ before, after, isEverywhere: mayBeMany === true || count > 1 }];
    const hunks = hunksOfDiff(asText(context.detail.fileDiff));
    return { label: 'Edit', ...describeEdit(context, { path, replacements, hunks }) };
  },
});

export const FILE_TOOLS = [readTool, readManyTool, writeTool, replaceTool];
