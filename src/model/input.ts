import { sumOf } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import type { SessionId } from './ids.ts';
import type { Worktree } from './worktree.ts';

/** Bytes on disk: a source file as it is now, or one generation of it in the archive. */
export interface StoredBytes {
  location: string;
  gzip: boolean;
  /** How many bytes of `location` to read. Anything beyond was written after this was listed. */
  length: number;
  /** Of the content, once unpacked. */
  size: number;
  /** Changes whenever the content does. */
  fingerprint: string;
  /** When it was last written at its source, in ISO 8601. */
  modified: string;
  /** When it came to lie at its path. Moving a file changes this, and leaves `modified` alone. */
  placed?: string;
  /** It is what could be read of a damaged copy. */
  incomplete?: boolean;
}

/**
 * What a file is to a session. Archives and lossless exports store these names, so they never
 * change. `agent` is a subagent's transcript, and `history` a log of the prompts of all sessions.
 * An `attachment` is something that the user pasted or uploaded. `kept-titles` is our own
 * file, for a session whose title stood in a transcript that was removed.
 */
export const FILE_ROLES = [
  'transcript',
  'agent',
  'agent-meta',
  'tool-result',
  'custom-title',
  'file-backup',
  'plan',
  'task',
  'history',
  'config',
  'attachment',
  'kept-titles',
] as const;
export type FileRole = (typeof FILE_ROLES)[number];

/** An allowlisted file of a source. */
export interface InputFile {
  /** The absolute path at which it was found. */
  path: string;
  /** Where it belongs in its agent's folder, or in its project's folder, with forward slashes. */
  relativePath: string;
  role: FileRole;
  /** The session that it belongs to. */
  sessionId?: string;
  /**
   * For a subagent's transcript that has an id of its own, the id of the one that started it. The
   * file joins that one's session, and is a session by itself only if that is nowhere to be found.
   */
  parentId?: string;
  /** The folder in which a transcript started, or the project whose configuration this is. */
  cwd?: string;
  /** The linked worktree in which a transcript started. Null when it is known to be in none. */
  worktree?: Worktree | null;
  /** The agent that it was taken for when it was captured. */
  agent?: string;
  /** The file that it is one session's share of. Its own `path` then exists nowhere. */
  container?: string;
  /** The sources through which it was found. */
  sources?: string[];
  /** Oldest first, never empty. */
  generations: StoredBytes[];
  /** Deleted at its source, and held only in the archive. */
  gone: boolean;
  /** It was taken in case it is a transcript, so nothing is said if it is none. */
  isGuess?: boolean;
  /** It is only ever split into sessions, and never archived itself. */
  isBundle?: boolean;
}

/** Every file that makes up one session, from all sources. */
export interface SessionInput {
  id: SessionId;
  files: InputFile[];
}

/** One JSON object of a transcript, as its agent wrote it. */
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

/** A prompt from an agent's history of prompts. */
export interface HistoryPrompt {
  text: string;
  timestamp?: string;
  cwd?: string;
  sessionId?: string;
  /** The attachments that hold what was pasted into it, by `relativePath`. */
  linkedFiles?: string[];
}

export type PromptTest = (prompt: HistoryPrompt) => boolean;

/** What a command has to work on. */
export interface Input {
  /** The sources as the user would name them. */
  sources: string[];
  /** True when this is the bundled sample and none of the user's data. */
  sample: boolean;
  sessions: SessionInput[];
  histories: InputFile[];
  /** A source's own history still holds the prompts that were forgotten, or have expired. */
  removedPromptTest?: (history: InputFile) => PromptTest;
  /** Changes whenever that test does. */
  removals?: string;
  configs: InputFile[];
  plans: InputFile[];
  /** Those that name no session. Sessions and prompts point to them with `linkedFiles`. */
  attachments: InputFile[];
  /** Whether a source has a credentials file. It is never opened. */
  hasCredentials: boolean;
  /** Whether this run may read the folders that sessions worked in. */
  readsProjects: boolean;
  /** A server's filters hide some sessions, and nothing may give those away. */
  isLimited?: boolean;
  /** There are other sessions, which were not chosen or are from other sources. */
  holdsMore?: boolean;
  notices: Notice[];
}

export function filesOf(session: SessionInput, ...roles: FileRole[]): InputFile[] {
  return session.files.filter((file) => roles.includes(file.role));
}

/** The input with only some sessions. The others leave no trace in its catalog, even in totals. */
export function narrowInput(input: Input, sessions: readonly { id: SessionId }[]): Input {
  const ids = new Set(sessions.map(({ id }) => id));
  const chosen = input.sessions.filter(({ id }) => ids.has(id));
  return { ...input, sessions: chosen, histories: [], holdsMore: true };
}

/** How much there is to read for a session. */
export function inputBytes(session: SessionInput): number {
  const generations = filesOf(session, 'transcript', 'agent', 'tool-result', 'attachment').flatMap(
    (file) => file.generations,
  );
  return sumOf(generations, ({ size }) => size);
}

export function latestBytes(file: InputFile): StoredBytes {
  const latest = file.generations.at(-1);
  if (!latest) throw new Error(`${file.path} has no content.`);
  return latest;
}

/** Changes whenever a source's file does. The archive records it as `seen`. */
export function stateOf(file: InputFile): string {
  return file.generations.map(({ fingerprint }) => fingerprint).join(' ');
}

/** Whether a file holds the conversation of a session or of one of its subagents. */
export function isTranscript({ role }: Pick<InputFile, 'role'>): boolean {
  return role === 'transcript' || role === 'agent';
}

/** Reports how far a stage of work has come. */
export type Progress = (stage: string, done: number, total: number) => void;
