import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { looseText } from '../../../base/loose.ts';
import { defineTool, type Description } from '../../../session/tools/define.ts';
import { terminal } from '../../../session/tools/parts.ts';
import { describeFolder, describeSearch, foundFiles } from '../../shared/tools/search.ts';
import { describeWebSearch, fetchToolNamed } from '../../shared/tools/web.ts';

const REMARK = /^(?:No files found|\(Results are truncated)/;
/** Each file's name stands on a line of its own, above its matches. */
const FILE_HEADING = /^(\S.*):\n {2}Line \d/gm;
const MATCH = /^ {2}Line \d+:/gm;

const searchInput = z.looseObject({ pattern: z.string(), path: looseText, include: looseText });

const globTool = defineTool({
  names: ['glob'],
  category: 'search',
  input: searchInput,
  describe: (call) =>
    describeSearch(call, { ...call.input, byName: true }, foundFiles(call, REMARK)),
});

function foundMatches(output: string): Description {
  const count = output.match(MATCH)?.length ?? 0;
  const headings = [...output.matchAll(FILE_HEADING)];
  return {
    note: count === 0 ? 'no matches' : plural(count, 'line'),
    parts: [terminal(output)],
    files: headings.map(([, path = '']) => ({ path, action: 'search' })),
  };
}

const grepTool = defineTool({
  names: ['grep'],
  category: 'search',
  input: searchInput,
  describe(call) {
    const { pattern, path, include: filter } = call.input;
    return describeSearch(call, { pattern, path, filter }, foundMatches(call.output));
  },
});

const listTool = defineTool({
  names: ['list'],
  category: 'search',
  input: z.looseObject({ path: looseText }),
  describe: ({ input, output }) => describeFolder(input.path, output),
});

const fetchTool = fetchToolNamed('webfetch');

const webSearchTool = defineTool({
  names: ['websearch', 'codesearch'],
  category: 'web',
  input: z.looseObject({ query: z.string() }),
  describe: ({ input: { query }, output }) => describeWebSearch({ query, output }),
});

export const SEARCH_TOOLS = [globTool, grepTool, listTool, fetchTool, webSearchTool];
