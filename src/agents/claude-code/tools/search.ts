import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { looseText } from '../../../base/loose.ts';
import { type CallContext, defineTool, type Description } from '../../../session/tools/define.ts';
import { fields, plain } from '../../../session/tools/parts.ts';
import {
  describeFolder,
  describeSearch,
  foundFiles,
  foundLines,
} from '../../shared/tools/search.ts';

/** A line of output that is empty, or is Claude Code's own remark about the results. */
const REMARK =
  /^(?:Found \d+ |No (?:files|matches) found|\(Results are truncated|\[Showing results|$)/;
const TRUNCATION_REMARK = /^\(Results are truncated.*/m;

function fileList(context: CallContext<unknown>): Description {
  const found = foundFiles(context, REMARK);
  return { ...found, parts: [...found.parts, plain(TRUNCATION_REMARK.exec(context.output)?.[0])] };
}

export const searchTool = defineTool({
  names: ['Grep', 'Glob'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), path: looseText, output_mode: looseText }),
  describe(context) {
    const { pattern, path, glob, type, output_mode: mode = 'files_with_matches' } = context.input;
    const found = mode === 'files_with_matches' ? fileList(context) : foundLines(context, REMARK);
    const byName = context.name === 'Glob';
    return describeSearch(context, { pattern, path, filter: glob ?? type, byName }, found);
  },
});

export const listTool = defineTool({
  names: ['LS', 'NotebookRead'],
  category: 'search',
  input: z.looseObject({ path: looseText, notebook_path: looseText }),
  describe: ({ input, output }) => describeFolder(input.path ?? input.notebook_path, output),
});

export const lspTool = defineTool({
  names: ['LSP'],
  category: 'search',
  input: z.looseObject({ operation: z.string(), filePath: z.string() }),
  describe: ({ input: { operation, filePath: path, line, character }, output, detail }) => ({
    label: `LSP · ${operation}`,
    path,
    note: typeof detail.resultCount === 'number' ? plural(detail.resultCount, 'result') : undefined,
    parts: [fields({ Line: line, Character: character }), plain(output)],
  }),
});

export const toolSearchTool = defineTool({
  names: ['ToolSearch'],
  category: 'other',
  input: z.looseObject({ query: z.string() }),
  describe: ({ input, output }) => ({
    target: input.query,
    parts: [fields({ Query: input.query }), plain(output)],
  }),
});
