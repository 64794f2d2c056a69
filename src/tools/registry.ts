import { groupBy } from '../model/collections.ts';
import { agentTool, messageTool, skillTool, workflowTool } from './builtin/agents.ts';
import { enterPlanTool, planTool, questionTool } from './builtin/dialogue.ts';
import { capturedEditTool, editTool, multiEditTool, notebookEditTool, writeTool } from './builtin/edit.ts';
import { readTool } from './builtin/read.ts';
import { listTool, lspTool, searchTool, toolSearchTool } from './builtin/search.ts';
import { bashTool, taskOutputTool, taskStopTool } from './builtin/shell.ts';
import { simpleTool } from './builtin/simple.ts';
import { taskCreateTool, taskListTool, taskUpdateTool, todoWriteTool } from './builtin/todos.ts';
import { webFetchTool, webSearchTool } from './builtin/web.ts';
import type { Tool } from './define.ts';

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
