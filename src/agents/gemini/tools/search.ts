import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { looseText } from '../../../base/loose.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields, prose, terminal } from '../../../session/tools/parts.ts';
import { describeFolder, describeSearch, foundFiles } from '../../shared/tools/search.ts';
import { describeWebFetch, describeWebSearch } from '../../shared/tools/web.ts';

/** Older releases call the folder `path`. */
const place = { dir_path: looseText, path: looseText };
const GLOB_REMARK = /^(?:Found \d+ file|No files found|\(\d+ )/;
const MATCH_COUNT = /^Found (\d+) match/;
const MATCHED_FILE = /^File: (.+)$/gm;
const URL = /https?:\/\/[^\s"'<>)]*[^\s"'<>).,]/;

const listTool = defineTool({
  names: ['list_directory'],
  category: 'search',
  input: z.looseObject(place),
  describe: ({ input, output }) => ({
    label: 'List',
    ...describeFolder(input.dir_path ?? input.path, output),
  }),
});

const globTool = defineTool({
  names: ['glob'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), ...place }),
  describe(context) {
    const { pattern, dir_path: folder, path = folder } = context.input;
    const found = foundFiles(context, GLOB_REMARK);
    return { label: 'Glob', ...describeSearch(context, { pattern, path, byName: true }, found) };
  },
});

const grepTool = defineTool({
  names: ['grep_search', 'search_file_content'],
  category: 'search',
  input: z.looseObject({ pattern: z.string(), ...place }),
  describe(context) {
    const { input, output } = context;
    const { pattern, dir_path: folder, path = folder } = input;
    const search = { pattern, path, filter: input.include_pattern ?? input.include };
    const count = MATCH_COUNT.exec(output)?.[1];
    // Files are named from the folder that was searched.
    const prefix = path === undefined || path === '.' ? '' : `${path.replace(/\/$/, '')}/`;
    const names = [...output.matchAll(MATCHED_FILE)].map(([, name = '']) => name);
    const paths = names.map((name) => (path?.endsWith(name) ? path : prefix + name));
    return {
      label: 'Grep',
      ...describeSearch(context, search, {
        note: count === undefined ? undefined : plural(Number(count), 'match', 'matches'),
        parts: [terminal(output)],
        files: paths.map((file) => ({ path: file, action: 'search' })),
      }),
    };
  },
});

const webSearchTool = defineTool({
  names: ['google_web_search'],
  category: 'web',
  input: z.looseObject({ query: z.string() }),
  describe: ({ input: { query }, output }) => ({
    label: 'Web search',
    ...describeWebSearch({ query, output }),
  }),
});

/** The addresses are usually inside the prompt. */
const webFetchTool = defineTool({
  names: ['web_fetch'],
  category: 'web',
  input: z.looseObject({ prompt: looseText, url: looseText }),
  describe({ input: { prompt, url = URL.exec(prompt ?? '')?.[0] }, output }) {
    const label = 'Fetch';
    if (url !== undefined) return { label, ...describeWebFetch({ url, output, prompt }) };
    return { label, target: prompt, parts: [fields({ Asked: prompt }), prose(output, 'output')] };
  },
});

export const SEARCH_TOOLS = [listTool, globTool, grepTool, webSearchTool, webFetchTool];
