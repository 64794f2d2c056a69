import type { Tool } from '../../../session/tools/define.ts';
import { enterPlanTool, planTool, questionTool } from './dialogue.ts';
import { capturedEditTool, editTool, multiEditTool, notebookEditTool, writeTool } from './edit.ts';
import { readTool } from './read.ts';
import { listTool, lspTool, searchTool, toolSearchTool } from './search.ts';
import { bashTool, monitorTool, taskOutputTool, taskStopTool } from './shell.ts';
import { simpleTool } from './simple.ts';
import { agentTool, messageTool, skillTool, workflowTool } from './subagents.ts';
import { taskCreateTool, taskListTool, taskUpdateTool, todoWriteTool } from './todos.ts';
import { webFetchTool, webSearchTool } from './web.ts';

export const TOOLS: Tool[] = [
  agentTool,
  bashTool,
  editTool,
  enterPlanTool,
  listTool,
  lspTool,
  messageTool,
  monitorTool,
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
