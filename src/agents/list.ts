import type { Agent } from './agent.ts';
import { claudeCode } from './claude-code/agent.ts';
import { plainText } from './plain-text/agent.ts';

/** The first that recognises a file reads it, so the least particular format comes last. */
export const AGENTS: readonly [Agent, ...Agent[]] = [claudeCode, plainText];
