import type { SessionId } from './ids.ts';
import type { JsonObject } from './json.ts';

/** One run of bytes on disk: a source file as it is now, or one generation of it in the archive. Plain data. */
export interface StoredBytes {
  location: string;
  gzip: boolean;
  /** How many bytes of `location` to read. Anything beyond was written after this was listed. */
  length: number;
  /** Changes whenever the content does. */
  fingerprint: string;
}

export type FileRole =
  'transcript' | 'agent-meta' | 'tool-result' | 'custom-title' | 'file-backup' | 'plan' | 'task' | 'history' | 'config';

/** An allowlisted file of a source. */
export interface InputFile {
  /** The absolute path at which it was found. Its last segments say which session it belongs to. */
  path: string;
  role: FileRole;
  /** Oldest first, never empty. */
  generations: StoredBytes[];
  /** Deleted at its source, and held only in the archive. */
  gone: boolean;
}

export interface AgentInput {
  /** From the file's name. */
  agentId: string;
  /** The same agent's transcript from each place that has it. */
  transcripts: InputFile[];
  meta?: InputFile;
  /** The `wf_…` folder that holds it. */
  workflowRun?: string;
}

/** Every file that makes up one session, from all sources. */
export interface SessionInput {
  id: SessionId;
  /** Empty when only subagents survive. */
  transcripts: InputFile[];
  agents: AgentInput[];
  toolResults: InputFile[];
  customTitle?: InputFile;
  fileBackups: InputFile[];
}

/** A record in the shape of a Claude Code transcript line, whatever format it was read from. */
export interface WholeRecord {
  line: number;
  value: JsonObject;
}

export interface DamagedRecord {
  line: number;
  /** Why it could not be read. Never quotes the text, which may hold a secret. */
  damage: string;
  text: string;
  /** The last line of a file that is still being written. */
  unfinished: boolean;
}

export type SourceRecord = WholeRecord | DamagedRecord;

/** Something a run skipped or could not do, which did not stop it. */
export interface Notice {
  path: string;
  line?: number;
  message: string;
}

/** A prompt from `history.jsonl`. */
export interface HistoryPrompt {
  text: string;
  timestamp?: string;
  cwd?: string;
  sessionId?: string;
}

/** What a command has to work on. */
export interface Input {
  /** The sources as the user would name them. */
  sources: string[];
  /** True when this is the bundled sample and none of the user's data. */
  sample: boolean;
  sessions: SessionInput[];
  histories: InputFile[];
  notices: Notice[];
}
