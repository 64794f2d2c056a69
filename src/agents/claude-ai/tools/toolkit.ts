import * as z from 'zod';
import { asText } from '../../../base/json.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields, prose } from '../../../session/tools/parts.ts';
import type { Toolkit } from '../../../session/tools/toolkit.ts';
import { describeWebSearch, webFetchTool } from '../../shared/tools/web.ts';
import { linksOf, sharedDetail } from '../../shared/web-export/tools.ts';
import { artifactTool } from './artifacts.ts';
import { COMPUTER_TOOLS } from './computer.ts';

const EXIT_CODE = /^Exit code (-?\d+)\n?/;
const MCP_NAME = /^([^:]+):(.+)$/;

/** Tools that take a few values and answer in prose. */
const LABELS: Record<string, string> = {
  conversation_search: 'Search chats',
  recent_chats: 'Recent chats',
  project_knowledge_search: 'Search project',
  google_drive_search: 'Search Drive',
  google_drive_fetch: 'Read from Drive',
  image_search: 'Image search',
  launch_extended_search_task: 'Research',
  memory_user_edits: 'Memory',
  tool_search: 'Find tools',
};

const webSearchTool = defineTool({
  names: ['web_search'],
  category: 'web',
  input: z.looseObject({ query: z.string() }),
  describe: ({ input: { query }, output, detail }) => ({
    label: 'Web search',
    ...describeWebSearch({ query, output, links: linksOf(detail) }),
  }),
});

const proseTool = defineTool({
  names: Object.keys(LABELS),
  category: 'other',
  input: z.looseObject({}),
  describe: ({ name, input, output }) => ({
    label: LABELS[name],
    target: Object.values(input).map(asText).find(Boolean),
    parts: [fields(input), prose(output, 'output')],
  }),
});

export const toolkit: Toolkit = {
  tools: [artifactTool, webSearchTool, webFetchTool, proseTool, ...COMPUTER_TOOLS],

  readError(text) {
    const [prefix = '', code] = EXIT_CODE.exec(text) ?? [];
    const exitCode = code === undefined ? undefined : Number(code);
    return { message: text.slice(prefix.length), exitCode };
  },

  errorWording: { 'no-match': /String to replace (?:not found|found multiple)/i },

  mcpToolOf(name) {
    const [, server, method] = MCP_NAME.exec(name) ?? [];
    return server && method ? { server, method } : undefined;
  },

  sharedDetail,
};
