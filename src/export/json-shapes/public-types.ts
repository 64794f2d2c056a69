// The shapes of the JSON export, the HTTP API and the library. Fields may be added here, but never
// changed or removed.

export interface Tokens {
  input: number;
  output: number;
  cacheCreation: number;
  cacheRead: number;
}

/** What is known of a session without reading it. Counts, tokens and cost include its subagents. */
export interface Conversation {
  id: string;
  /** The program that it was held with, such as `claude-code`. */
  agent: string;
  title: string;
  /** Its page, from the root of a site. */
  url: string;
  project: { id: string; name: string; path: string };
  cwd?: string;
  /** ISO 8601, in UTC. */
  started?: string;
  ended?: string;
  /** Active time: pauses of 15 minutes or more are left out. */
  durationSeconds: number;
  models: string[];
  branches: string[];
  /** Of the agent that wrote it. */
  version?: string;
  tokens: Tokens;
  /** An estimate at API prices. A lower bound when `unpriced` is true. */
  costUsd: number;
  unpriced: boolean;
  /** Its agent recorded no usage. `tokens` and `costUsd` are then zeros that stand for nothing. */
  usageUnknown: boolean;
  messageCount: number;
  artifactCount: number;
  toolCallCount: number;
  errorCount: number;
  subagentCount: number;
  automated: boolean;
  archivedOnly: boolean;
  /** The id of the session whose history it copied. */
  forkOf?: string;
  /** Public output has no star and no tags, unless it was asked to include marks. */
  starred: boolean;
  tags: string[];
}

export interface Attachment {
  /** Its file in the session's folder of a site. */
  file: string;
  mediaType: string;
  bytes: number;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
  /**
   * `success`, `partial`, `truncated`, `error`, `refused`, `interrupted` or `unanswered`. With an
   * agent that keeps no results, it is `unrecorded`.
   */
  outcome: string;
  output?: string;
  /** The threads of the subagents that it started. */
  subagents: string[];
}

/** One prompt, reply, thought, tool call or event. */
export interface EntryJson {
  /** The uuid of its line, where it has one. Unique in the session. */
  id: string;
  /**
   * The `id` of the entry that it continues. The prompts before and after a rewind have the same
   * one. A subagent's first entry has the call that started it, and a session's first has none.
   */
  parent?: string;
  /** `main`, or a subagent's id. */
  thread: string;
  turn: number;
  role: 'user' | 'assistant' | 'thinking' | 'tool' | 'event';
  /** Empty for a tool call. */
  text: string;
  /** The user rewound past it. */
  abandoned: boolean;
  timestamp?: string;
  model?: string;
  tool?: ToolCall;
  attachments?: Attachment[];
}

export interface Session extends Conversation {
  subagents: { id: string; title: string; type?: string; startedBy?: string }[];
  /** The main thread in order, and then each subagent's. */
  entries: EntryJson[];
}

export interface FileInteraction {
  /** From the project's root, when it lies inside it. */
  file: string;
  action: 'read' | 'search' | 'edit' | 'write';
  /** For a search: `grep` found the file by its content, and `glob` by its name. */
  searchKind?: 'grep' | 'glob';
  timestamp?: string;
  /** The first and last line read. */
  lines?: [number, number];
}

export interface CodeContext {
  interactions: FileInteraction[];
  filesRead: string[];
  filesSearched: string[];
  filesEdited: string[];
  filesWritten: string[];
  /** Edited or written. */
  filesChanged: string[];
}

/** Who said a text, or what kind of document holds it. */
export type SearchRole = EntryJson['role'] | 'title' | 'note' | 'memory' | 'config';

/** The filters mean what the command's flags of the same names do. */
export interface SessionFilter {
  project?: string;
  session?: string;
  agent?: string | string[];
  since?: string;
  until?: string;
  model?: string;
  branch?: string;
  tool?: string;
  errors?: boolean;
  starred?: boolean;
  tag?: string;
}

export interface SearchOptions extends SessionFilter {
  role?: SearchRole;
  /** The default is `relevance`. */
  sort?: 'relevance' | 'date';
  offset?: number;
  /** The default is 20. */
  limit?: number;
}

export interface SearchHit {
  /** Absent from a note, a config file, and a prompt whose session is gone. */
  sessionId?: string;
  /** The id of that session's agent. */
  agent?: string;
  /** The name of the note that it is in. */
  note?: string;
  title: string;
  /** Its name. */
  project?: string;
  turn?: number;
  /** The subagent in whose thread it is. That was started in `turn`. */
  subagent?: string;
  role: SearchRole;
  tool?: string;
  failed: boolean;
  /** To the minute. */
  timestamp?: string;
  /** From the root of a site. */
  url: string;
  /** Plain text. */
  excerpt: string;
  /** Offsets into the excerpt. */
  matches: { start: number; end: number }[];
  /** The words of the query that it lacks. */
  missing: string[];
}

export interface SearchResult {
  /** Up to three turns of each session, and the best session first. */
  hits: SearchHit[];
  hasMore: boolean;
  /** The words that were taken for typing mistakes. */
  corrections: { typed: string; used: string }[];
  /** The words that no text has, and that resemble nothing. */
  absent: string[];
  /** The words of a very long query that were not used. */
  ignored: string[];
}

export interface UsageGroup {
  key: string;
  name: string;
  tokens: Tokens;
  costUsd: number;
  unpriced: boolean;
}

/** The main figures of `scrollback stats --json`. What a fork copied counts once. */
export interface Stats {
  conversations: { total: number; thisWeek: number };
  messages: { prompts: number; replies: number };
  artifacts: { codeBlocks: number; toolCalls: number; errors: number };
  configSnapshots: { total: number };
  activeSeconds: number;
  tokens: Tokens;
  /** An estimate at API prices. A lower bound when `unpriced` is true. */
  costUsd: number;
  unpriced: boolean;
  /** The share of all prompt tokens that were read from the cache. */
  cacheHitRate: number;
  /** How many sessions are missing from the tokens and the cost. */
  sessionsWithoutUsage: number;
  by: Record<'day' | 'week' | 'month' | 'project' | 'agent' | 'model' | 'session', UsageGroup[]>;
  tools: { tool: string; calls: number; errors: number }[];
}

/** A tool call whose result is an error. */
export interface Failure {
  sessionId: string;
  /** From the root of a site. */
  url: string;
  timestamp?: string;
  tool: string;
  /** What it acted on, in one line. */
  target: string;
  /** As in a `ToolCall`. */
  outcome: string;
  /** One of the values of `scrollback failures --cause`, such as `not-found`. */
  cause: string;
  message: string;
  /** What the user had last asked. */
  prompt: string;
  /** For a subagent's call, what the subagent had been told to do. */
  brief?: string;
  /** What the agent last said before it. */
  remark: string;
  /** What came next, such as `retry-worked`, with the user's `words` if they stepped in. */
  followUp: { kind: string; url?: string; words?: string };
}

export interface Commit {
  sessionId: string;
  /** From the root of a site. */
  url: string;
  timestamp?: string;
  /** Its name. */
  project: string;
  /** It may be abbreviated, and is empty when nothing printed it. */
  hash: string;
  /** Empty when the transcript lacks the message. */
  subject: string;
  /** It takes the place of the commit before it. */
  amends?: boolean;
  forgeUrl?: string;
  /** `transcript` when the session made it, and `log` when it is only dated during the session. */
  evidence: 'transcript' | 'log';
}

/** Turns a session into text, a piece at a time. */
export type Exporter = (session: Session) => Iterable<string> | AsyncIterable<string>;

export type ExportFormat = 'markdown' | 'json' | 'jsonl' | 'html' | 'text' | 'xml' | 'csv';

export interface ArchiveOptions {
  /** As `--source`. By default, as configured or discovered. */
  sources?: string[];
  /** As `--all-sources`. */
  allSources?: boolean;
  /** As `--data-dir`. */
  dataDir?: string;
  /** Set it to false to keep secrets in the text. */
  redact?: boolean;
}

/**
 * The sessions of an archive and its sources, as they were when it was opened. Reading never adds
 * to the archive.
 */
export interface Archive {
  /** Newest first. */
  readonly conversations: readonly Conversation[];
  /** Loads each chosen session in turn, newest first. */
  sessions(filter?: SessionFilter): IterableIterator<Session>;
  /** `id` may be the start of one. */
  session(id: string): Session;
  codeContext(id: string): CodeContext;
  /** Tokens and cost are cut to the dates. The other figures are of whole sessions. */
  stats(filter?: SessionFilter): Promise<Stats>;
  /** Newest first. The dates and the tool apply to each call. */
  failures(filter?: SessionFilter & { cause?: string }): Failure[];
  /** Newest first. The dates apply to each commit. */
  commits(filter?: SessionFilter): Commit[];
  /** Ranks turns as the site does. Words in double quotes must match exactly. */
  search(query: string, options?: SearchOptions): Promise<SearchResult>;
  export(id: string, format: ExportFormat | Exporter): AsyncIterable<string>;
  close(): void;
}
