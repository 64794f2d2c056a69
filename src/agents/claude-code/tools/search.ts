import * as z from 'zod';
import { unique } from '../../../base/collections.ts';
import { plural } from '../../../base/format.ts';
import { looseText } from '../../../base/loose.ts';
import { countLines } from '../../../base/text.ts';
import { type CallContext, defineTool, type Description } from '../../../session/tools/define.ts';
import { fields, plain, terminal } from '../../../session/tools/parts.ts';

/** A line of output that is empty, or is Claude Code's own remark about the results. */
const REMARK =
  /^(?:Found \d+ |No (?:files|matches) found|\(Results are truncated|\[Showing results|$)/;
/** The path at the start of a line such as "src/app.ts:12:text". */
const LEADING_PATH = /^((?:[A-Za-z]:)?[^\s:]*[./][^\s:]*):/;
const TRUNCATION_REMARK = /^\(Results are truncated.*/m;

function fileList({ output, relative }: CallContext<unknown>): Description {
  const paths = output.split('\n').filter((line) => !REMARK.test(line));
  const files = paths.map((path) => ({ path: relative(path) }));
  return {
    note: plural(paths.length, 'file'),
    parts: [
      files.length > 0 ? { kind: 'files', role: 'output', files } : plain(output),
      plain(TRUNCATION_REMARK.exec(output)?.[0]),
    ],
    files: paths.map((path) => ({ path, action: 'search' })),
  };
}

function matchingLines({ output }: CallContext<unknown>): Description {
  const lineStarts = output.split('\n').map((line) => line.slice(0, 300));
  const paths = unique(lineStarts.flatMap((start) => LEADING_PATH.exec(start)?.[1] ?? []));
  return {
    note: REMARK.test(output) ? 'no matches' : plural(countLines(output), 'line'),
    parts: [terminal(output)],
    files: paths.map((path) => ({ path, action: 'search' })),
  };
}

export const searchTool = defineTool({
  names: ['Grep', 'Glob'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), path: looseText, output_mode: looseText }),
  describe(context) {
    const { pattern, path, glob, type, output_mode: mode = 'files_with_matches' } = context.input;
    const found = mode === 'files_with_matches' ? fileList(context) : matchingLines(context);
    return {
      ...found,
      target: pattern,
      run: { verb: 'Searched for', noun: 'pattern' },
      parts: [
        fields({ Pattern: pattern, In: path && context.relative(path), Files: glob ?? type }),
        ...found.parts,
      ],
    };
  },
});

export const listTool = defineTool({
  names: ['LS', 'NotebookRead'],
  category: 'search',
  input: z.looseObject({ path: looseText, notebook_path: looseText }),
  describe: ({ input, output }) => ({
    path: input.path ?? input.notebook_path ?? '.',
    parts: [terminal(output)],
  }),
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
