import * as z from 'zod';
import { looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { describeSearch, foundFiles, foundLines } from '../../shared/tools/search.ts';
import { describeWebSearch, webFetchTool } from '../../shared/tools/web.ts';

const REMARK = /^(?:No (?:files|matches) |Output too large|\[)/;

const searchTool = defineTool({
  names: ['glob', 'grep', 'rg'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), path: looseText, output_mode: looseText }),
  describe(context) {
    const { name, input } = context;
    const { pattern, paths, output_mode: mode = 'files_with_matches' } = input;
    const path = input.path ?? (typeof paths === 'string' ? paths : undefined);
    // Results are given as "./notes.md", and other tools call that file "notes.md".
    const found = { ...context, output: context.output.replace(/^\.\//gm, '') };
    const results = (mode === 'files_with_matches' ? foundFiles : foundLines)(found, REMARK);
    const byName = name === 'glob';
    return {
      label: byName ? 'Glob' : 'Grep',
      ...describeSearch(
        context,
        { pattern, path, filter: input.glob ?? input.type, byName },
        results,
      ),
    };
  },
});

const webSearchTool = defineTool({
  names: ['web_search'],
  category: 'web',
  input: z.looseObject({ query: z.string() }),
  describe: ({ input: { query }, output }) => ({
    label: 'Web search',
    ...describeWebSearch({ query, output }),
  }),
});

export const SEARCH_TOOLS = [searchTool, webSearchTool, webFetchTool];
