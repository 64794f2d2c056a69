import * as z from 'zod';
import { looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields } from '../../../session/tools/parts.ts';
import { describeEdit, describeWrite } from '../../shared/tools/edit.ts';
import { describeChangedFiles } from '../../shared/tools/file-changes.ts';
import { describePatch } from '../../shared/tools/patch.ts';
import { describeRead } from '../../shared/tools/read.ts';
import { describeFolder, describeSearch } from '../../shared/tools/search.ts';

const readTool = defineTool({
  names: ['Read', 'ReadFile'],
  category: 'read',
  input: z.looseObject({ path: z.string() }),
  describe: ({ input: { path, offset, limit } }) => ({
    ...describeRead(path, ''),
    parts: [fields({ Offset: offset, Limit: limit })],
  }),
});

const writeTool = defineTool({
  names: ['Write'],
  category: 'edit',
  input: z.looseObject({ path: z.string(), contents: z.string() }),
  describe: (context) =>
    describeWrite(context, { path: context.input.path, content: context.input.contents }),
});

const replacement = z.looseObject({ old_string: z.string(), new_string: z.string() });

const replaceTool = defineTool({
  names: ['StrReplace', 'EditNotebook'],
  category: 'edit',
  input: z.union([
    replacement.extend({ path: z.string() }),
    replacement
      .extend({ target_notebook: z.string() })
      .transform((input) => ({ ...input, path: input.target_notebook, replace_all: false })),
  ]),
  describe(context) {
    const { path, old_string: before, new_string: after, replace_all: all } = context.input;
    // In a transcript that is text, every value is.
    const isEverywhere = all === true || all === 'true';
    return describeEdit(context, { path, replacements: [{ before, after, isEverywhere }] });
  },
});

const patchTool = defineTool({
  names: ['ApplyPatch'],
  category: 'edit',
  input: z.union([z.string(), z.object({ patch: z.string() }).transform(({ patch }) => patch)]),
  describe: (context) => describePatch(context, context.input),
});

const deleteTool = defineTool({
  names: ['Delete'],
  category: 'edit',
  input: z.looseObject({ path: z.string() }),
  describe: (context) =>
    describeChangedFiles(context, [{ path: context.input.path, action: 'delete', hunks: [] }]),
});

const grepTool = defineTool({
  names: ['Grep', 'rg'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), path: looseText }),
  describe(context) {
    const { pattern, path, glob, type } = context.input;
    return describeSearch(context, { pattern, path, filter: glob ?? type });
  },
});

const globTool = defineTool({
  names: ['Glob'],
  category: 'search',
  input: z.looseObject({ glob_pattern: z.string(), target_directory: looseText }),
  describe(context) {
    const { glob_pattern: pattern, target_directory: path } = context.input;
    return describeSearch(context, { pattern, path, byName: true });
  },
});

const semanticSearchTool = defineTool({
  names: ['SemanticSearch'],
  category: 'search',
  input: z.looseObject({ query: z.string(), target_directories: z.array(z.string()).catch([]) }),
  describe({ input: { query, target_directories: folders }, relative }) {
    const within = folders.map((folder) => relative(folder)).join(', ');
    return { target: query, parts: [fields({ Query: query, In: within })] };
  },
});

const listTool = defineTool({
  names: ['LS'],
  category: 'search',
  input: z.looseObject({ target_directory: looseText, path: looseText }),
  describe: ({ input }) => describeFolder(input.target_directory ?? input.path, ''),
});

const lintsTool = defineTool({
  names: ['ReadLints'],
  category: 'other',
  input: z.looseObject({ paths: z.array(z.string()).optional() }),
  describe({ input: { paths = [] }, relative }) {
    const names = paths.map((path) => relative(path)).join(', ');
    return { target: names, parts: [fields({ Files: names })] };
  },
});

export const FILE_TOOLS = [
  deleteTool,
  globTool,
  grepTool,
  lintsTool,
  listTool,
  patchTool,
  readTool,
  replaceTool,
  semanticSearchTool,
  writeTool,
];
