import type { AgentProfile } from './agent.ts';
import type { SessionId } from './ids.ts';
import type { Tokens } from './usage.ts';

export interface Project {
  /** Safe as a folder name and in a URL, and the same in every build. */
  slug: string;
  name: string;
  path: string;
}

export interface Spend {
  tokens: Tokens;
  costUsd: number;
  /** Some of the models have no price, so the cost is a lower bound. */
  unpriced: boolean;
}

export interface SessionCounts {
  prompts: number;
  replies: number;
  calls: number;
  /** Calls whose result is an error, refusals included. */
  errors: number;
  codeBlocks: number;
  subagents: number;
}

/** What is known of a session without loading it. Counts and spend include its subagents. */
export interface SessionSummary extends Spend {
  id: SessionId;
  agent: AgentProfile;
  title: string;
  project: Project;
  cwd?: string;
  /** ISO 8601, in UTC. Absent when the transcript has no dates. */
  started?: string;
  ended?: string;
  /** The version of the agent that wrote its last message. */
  version?: string;
  /** Files that go with it though they name no session, by `relativePath`. */
  linkedFiles: string[];
  /** The command that reopens it, when run in its folder. */
  resume?: string;
  /** Elapsed time, less the long pauses. */
  activeMs: number;
  branches: string[];
  /** Model ids, the most used first. */
  models: string[];
  /** The names of the tools that it called. */
  tools: string[];
  counts: SessionCounts;
  /** Driven by a script or the SDK. */
  automated: boolean;
  /** Deleted at its source. */
  archivedOnly: boolean;
  /** Only its subagents survive. */
  placeholder: boolean;
  /** These name only sessions that the catalog lists. */
  forkOf?: SessionId;
  forks: SessionId[];
  continuedIn?: SessionId;
  /** Changes whenever the session's content does. */
  fingerprint: string;
}
