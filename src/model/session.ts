import type { AgentProfile } from './agent.ts';
import type { Commit } from './commit.ts';
import type { SessionId } from './ids.ts';
import type { Media, Part } from './parts.ts';
import type { ApiResponse } from './usage.ts';
import type { Worktree } from './worktree.ts';

// Text in these types is never shortened, because redaction must see whole secrets.

/** What the record behind an item says about itself. */
export interface RecordFacts {
  recordId?: string;
  parentId?: string;
  version?: string;
  branch?: string;
  /** The folder that the shell had moved to. Absent while it is where the session started. */
  cwd?: string;
  model?: string;
  /** The `id` of one of the session's responses. */
  responseId?: string;
  /** The same in a fork's copy of the record. Only for an agent whose copies get new times. */
  lastingId?: string;
}

export interface ItemBase {
  /** Unique in the session, and safe in a URL: the record's id where it has one. */
  anchor: string;
  /** ISO 8601, in UTC. */
  timestamp?: string;
  facts: RecordFacts;
}

export interface Prompt extends ItemBase {
  kind: 'prompt';
  text: string;
  media: Media[];
  /**
   * `queued` was typed while the agent worked, and `refusal` while refusing a call. `plan` is an
   * approved plan, and `agent` a parent's brief to a subagent.
   */
  via: 'typed' | 'queued' | 'refusal' | 'plan' | 'agent';
  /** Editor selections and attached files. */
  context: Part[];
}

/** A slash command, or a shell command typed after `!`. */
export interface Command extends ItemBase {
  kind: 'command';
  /** "/review", or "!" for the shell. */
  name: string;
  args: string;
  media: Media[];
  /** What it printed, with any ANSI sequences. */
  output: string;
  /** The prompt that it expanded to. */
  expansion: string;
}

export interface Reply extends ItemBase {
  kind: 'reply';
  text: string;
}

export interface Thinking extends ItemBase {
  kind: 'thinking';
  text: string;
}

/** An `unanswered` call may still get its result. How an `unrecorded` one ended is never known. */
export const CALL_OUTCOMES = [
  'success',
  'error',
  'refused',
  'interrupted',
  'unanswered',
  'unrecorded',
] as const;
export type Outcome = (typeof CALL_OUTCOMES)[number];

/**
 * What a call does, whatever its agent names the tool. An `artifact` is a document or picture that
 * it makes for the user, as a part of the answer.
 */
export type CallCategory =
  | 'read'
  | 'edit'
  | 'shell'
  | 'search'
  | 'web'
  | 'subagent'
  | 'plan'
  | 'todo'
  | 'question'
  | 'artifact'
  | 'other';

export interface CallResult {
  anchor: string;
  timestamp?: string;
  /**
   * What the model saw, less the agent's own wrapping. Output that was saved to a file is whole.
   */
  text: string;
  media: Media[];
  isError: boolean;
  /** What else the agent recorded of the result, in its own shape. Only its tools read this. */
  detail?: unknown;
  /** The output was saved to a file that is gone, so `text` is only its preview. */
  previewOnly?: boolean;
  /** What the call's tool said of the whole `text`, where that has since been shortened. */
  whole?: { note?: string; lines?: [number, number]; commits?: Commit[] };
}

export interface ToolCall extends ItemBase {
  kind: 'call';
  id: string;
  name: string;
  category: CallCategory;
  input: unknown;
  outcome: Outcome;
  result?: CallResult;
  /** The threads of the subagents that it started or resumed. */
  subagentIds: string[];
}

export interface Compaction extends ItemBase {
  kind: 'compaction';
  trigger?: string;
  tokensBefore?: number;
  tokensAfter?: number;
  summary: string;
  /** The subagents that wrote the summary, where their transcripts were kept. */
  subagentIds?: string[];
}

export type EventType =
  | 'api-error'
  | 'context'
  | 'damaged'
  | 'hook'
  | 'interruption'
  | 'message'
  | 'mode'
  | 'model'
  | 'notice'
  | 'notification'
  | 'pull-request'
  | 'recap'
  | 'unknown';

/** Anything else that happened. */
export interface SessionEvent extends ItemBase {
  kind: 'event';
  type: EventType;
  /** A few words: "Stop hook", "Model changed". */
  label: string;
  /** One line that says the rest. */
  summary: string;
  failed: boolean;
  url?: string;
  /** The subagent that it reports on. */
  subagentId?: string;
  parts: Part[];
}

export type Item = Prompt | Command | Reply | Thinking | ToolCall | Compaction | SessionEvent;

/** What set the assistant going, and all that followed until the next such thing. */
export interface Turn {
  /** Counts what the user typed. A turn that anything else opened has the number of the last. */
  number: number;
  opener?: Prompt | Command | Compaction | SessionEvent;
  items: Item[];
  /** The user rewound to before this turn. */
  abandoned: boolean;
}

export interface SubagentFacts {
  type?: string;
  description?: string;
  /** The call or compaction that started it. Some subagents have none. */
  startedBy?: { threadId: string; anchor: string };
  /** Its own file is gone, so it was rebuilt from what its parent recorded. */
  rebuilt: boolean;
}

export const MAIN_THREAD = 'main';

export interface Thread {
  /** `MAIN_THREAD`, or a subagent's id, safe in a file name. */
  id: string;
  subagent?: SubagentFacts;
  turns: Turn[];
}

export interface FileBackup {
  /** As recorded: absolute, or relative to the session's folder. */
  path: string;
  version: number;
  timestamp?: string;
  /** The name of the session's file that holds it. Absent when the file did not exist yet. */
  name?: string;
  /** The id of the record at which it was taken. */
  messageId?: string;
}

/** What a transcript says about its session as a whole. */
export interface SessionFacts {
  /** The directory in which it started. */
  cwd?: string;
  /** It was driven by a script, not by a person. */
  automated: boolean;
  /** The program that runs it in a home of its own, where the agent's command cannot resume it. */
  host?: string;
  customTitle?: string;
  generatedTitle?: string;
  /** The tags that the user gave it in the agent. */
  tags?: string[];
  /** Titles for whichever session holds an entry. That may be another session than this. */
  entryTitles: { entryId: string; title: string }[];
  /** Files that go with it though they name no session, such as plans, by `relativePath`. */
  linkedFiles: string[];
  /** The copies that the agent kept of files before changing them. */
  backups: FileBackup[];
  /** The session that its own records name as their origin. */
  forkedFrom?: string;
  continuedIn?: string;
}

export interface Session extends SessionFacts {
  id: SessionId;
  agent: AgentProfile;
  /** The worktree in which it started. */
  worktree?: Worktree;
  /** The main thread comes first, and has no turns when only subagents survive. */
  threads: Thread[];
  /** Every response, those of warm-ups and abandoned branches too. */
  responses: ApiResponse[];
}

/** Who an item is from, for filters and exports. */
export const ROLES = ['user', 'assistant', 'thinking', 'tool', 'event'] as const;
export type Role = (typeof ROLES)[number];

export function turnItems(turn: Turn): Item[] {
  return turn.opener ? [turn.opener, ...turn.items] : turn.items;
}

export function threadItems(thread: Thread): Item[] {
  // Most analyses begin here, and `flatMap` takes several times as long.
  const items: Item[] = [];
  for (const turn of thread.turns) {
    for (const item of turnItems(turn)) items.push(item);
  }
  return items;
}

/** The git branches that some threads were on, in order. */
export function branchesOf(threads: readonly Thread[]): string[] {
  const branches = new Set<string>();
  for (const thread of threads) {
    for (const { facts } of threadItems(thread)) branches.add(facts.branch ?? '');
  }
  return [...branches].filter((branch) => branch !== '' && branch !== 'HEAD');
}

export function isCall(item: Item): item is ToolCall {
  return item.kind === 'call';
}
