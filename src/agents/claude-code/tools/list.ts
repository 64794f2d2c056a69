import { groupBy } from '../../../base/collections.ts';
import type { Tool } from '../../../session/tools/define.ts';
import { agentTool, messageTool, skillTool, workflowTool } from './agents.ts';
import { enterPlanTool, planTool, questionTool } from './dialogue.ts';
import { capturedEditTool, editTool, multiEditTool, notebookEditTool, writeTool } from './edit.ts';
import { readTool } from './read.ts';
import { listTool, lspTool, searchTool, toolSearchTool } from './search.ts';
import { bashTool, taskOutputTool, taskStopTool } from './shell.ts';
import { simpleTool } from './simple.ts';
import { taskCreateTool, taskListTool, taskUpdateTool, todoWriteTool } from './todos.ts';
import { webFetchTool, webSearchTool } from './web.ts';

/** Where two have one name, the first whose input fits is used. */
const TOOLS: Tool[] = [
  agentTool,
  bashTool,
  editTool,
  enterPlanTool,
  listTool,
  lspTool,
  messageTool,
  multiEditTool,
  notebookEditTool,
  planTool,
  questionTool,
  readTool,
  searchTool,
  simpleTool,
  skillTool,
  taskCreateTool,
  taskListTool,
  taskOutputTool,
  taskStopTool,
  taskUpdateTool,
  todoWriteTool,
  toolSearchTool,
  webFetchTool,
  webSearchTool,
  workflowTool,
  writeTool,
  capturedEditTool,
];

const BY_NAME = groupBy(
  TOOLS.flatMap((tool) => tool.names.map((name) => ({ name, tool }))),
  ({ name }) => name,
);

export function toolsNamed(name: string): Tool[] {
  return BY_NAME.get(name)?.map(({ tool }) => tool) ?? [];
}
