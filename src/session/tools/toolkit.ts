import type { JsonObject } from '../../base/json.ts';
import type { Cause, Shortfall } from '../../model/call-view.ts';
import type { CallCategory, CallResult } from '../../model/session.ts';
import type { Tool } from './define.ts';

/** The text of a failed call, without what the agent wraps around it. */
export interface ErrorText {
  message: string;
  exitCode?: number;
  /** It is the agent's standard advice to the model, and not worth showing. */
  isBoilerplate?: boolean;
}

export interface McpTool {
  server: string;
  method: string;
}

/** All that is needed to make sense of one agent's calls. */
export interface Toolkit {
  /** Where two have one name, the first whose input fits is used. */
  tools: readonly Tool[];
  /** By default, the whole text is the message. */
  readError?(text: string): ErrorText;
  /** How the agent words each cause, beside the wording that all programs share. */
  errorWording?: Partial<Record<Cause, RegExp>>;
  /** Tells when a call that succeeded gave less than was asked for. */
  shortfallOf?(result: CallResult): Shortfall | undefined;
  /** The MCP server and method behind a tool's name, if it has one. */
  mcpToolOf?(name: string): McpTool | undefined;
  /** What others may see of a result's `detail`. By default nothing, since it may repeat output. */
  sharedDetail?(detail: JsonObject, options: { withOutput: boolean }): JsonObject;
}

export function toolsNamed({ tools }: Toolkit, name: string): Tool[] {
  return tools.filter(({ names }) => names.includes(name));
}

export function categoryOf(toolkit: Toolkit, name: string): CallCategory {
  return toolsNamed(toolkit, name)[0]?.category ?? 'other';
}
