import { existsSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { compareText } from '../../base/collections.ts';
import { entriesIn, jsonObjectAt, subfoldersOf } from '../../base/folders.ts';
import { shortHash } from '../../base/hash.ts';
import { asText } from '../../base/json.ts';
import { isSafeRelativePath } from '../../base/safe-path.ts';
import { filesOf, type InputFile, latestBytes, type SessionInput } from '../../model/input.ts';
import type { AgentHost, FileRule, SessionFile } from '../agent.ts';
import { allowlistOf } from '../shared/allowlist.ts';
import { bytesOnDisk } from '../shared/stored.ts';
import {
  AUDIT_LOG,
  HOME,
  isInTask,
  isTask,
  LEVELS,
  recordOf,
  ROOT,
  tasksIn,
} from './cowork-tasks.ts';
import { HISTORY_FILES } from './files.ts';
import { desktopFolders } from './homes.ts';

// Files what a Cowork task holds where an ordinary Claude directory would have it.

/** Begins the folder under which an audit log is filed. Archives hold it, so it is fixed. */
const LOG_PREFIX = 'projects/cowork-audit-log-';
const WAY_INTO_TASK = /^(?:[^/]+\/){0,4}?local_[^/]+\//;

const TASK_FILES: FileRule[] = [
  ...HISTORY_FILES.map((rule) => ({ ...rule, glob: HOME + rule.glob })),
  // The rest of a task's configuration is Desktop's, and not the user's.
  { glob: `${HOME}CLAUDE.md`, role: 'config' },
  { glob: 'uploads/**/*', except: ['**/.DS_Store'], role: 'attachment' },
  { glob: AUDIT_LOG, role: 'transcript' },
];

/** Where the audit log is filed, when it is all that remains of a task's conversation. */
function auditFolder(task: string): string {
  return LOG_PREFIX + basename(task);
}

function recordedSessionId(task: string): string | undefined {
  const id = asText(jsonObjectAt(recordOf(task)).cliSessionId);
  return id && isSafeRelativePath(id) ? id : undefined;
}

/** The audit log as a task's transcript. A task that is only just starting has none yet. */
function auditTranscripts(task: string, log: InputFile | undefined): InputFile[] {
  const sessionId = recordedSessionId(task);
  const isStarting = !sessionId && existsSync(join(task, HOME));
  if (!log || isStarting) return [];
  // Its lines may give another id, so its name must keep the session's once it is restored.
  const name = sessionId ? `${sessionId}.jsonl` : AUDIT_LOG;
  return [{ ...log, relativePath: `${auditFolder(task)}/${name}`, sessionId }];
}

/** A task's own file goes with the first of its sessions that ended after it was written. */
function filedWithSession(file: InputFile, transcripts: readonly InputFile[]): InputFile[] {
  const { modified } = latestBytes(file);
  const owner =
    transcripts.find((one) => latestBytes(one).modified >= modified) ?? transcripts.at(-1);
  if (!owner) return [];
  const { sessionId } = owner;
  const relativePath =
    file.role === 'config'
      ? `${posix.dirname(owner.relativePath)}/${posix.basename(file.relativePath)}`
      : posix.join('uploads', sessionId ?? '', posix.relative('uploads', file.relativePath));
  return [{ ...file, relativePath, sessionId }];
}

/** The record as a file to be split, so that only its title goes any further. */
function recordFiles(task: string, transcripts: readonly InputFile[]): InputFile[] {
  const path = recordOf(task);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [];
  // Each session gets a copy of the title, so a new session counts as a change to the record.
  const bytes = bytesOnDisk(path, stats);
  const sessions = transcripts.map((transcript) => transcript.path).sort();
  const generations = [{ ...bytes, fingerprint: shortHash(bytes.fingerprint, ...sessions) }];
  const relativePath = basename(path);
  return [{ path, relativePath, role: 'transcript', generations, gone: false, isGuess: true }];
}

function arrange(task: string, files: readonly InputFile[]): InputFile[] {
  const isHistory = ({ relativePath }: InputFile): boolean =>
    relativePath.startsWith(HOME) && relativePath !== `${HOME}CLAUDE.md`;
  const history = files
    .filter(isHistory)
    .map((file) => ({ ...file, relativePath: file.relativePath.slice(HOME.length) }));
  const log = files.find(({ relativePath }) => relativePath === AUDIT_LOG);
  const others = files.filter((file) => !isHistory(file) && file !== log);

  const own = history.filter(({ role }) => role === 'transcript');
  const fromLog = own.length === 0 ? auditTranscripts(task, log) : [];
  const transcripts = [...own, ...fromLog].sort((a, b) =>
    compareText(latestBytes(a).modified, latestBytes(b).modified),
  );
  const filed = others.flatMap((file) => filedWithSession(file, transcripts));
  return [...history, ...fromLog, ...filed, ...recordFiles(task, transcripts)];
}

/** The folder that each of a task's sessions would have in a Claude directory. */
function sessionFolders(task: string): string[] {
  const folders = subfoldersOf(join(task, HOME, 'projects')).flatMap((project) =>
    entriesIn(project)
      .map(({ name }) => `projects/${basename(project)}/${name}`)
      .filter((path) => allowlistOf(HISTORY_FILES).classify(path)?.sessionId)
      .map((path) => path.replace(/\.jsonl$/i, '')),
  );
  if (folders.length > 0) return folders;
  const id = recordedSessionId(task);
  return id ? [`${auditFolder(task)}/${id}`] : [];
}

/** The title in a task's record, as the file in which Claude Code keeps each session's title. */
export function splitTaskRecord({ path }: InputFile): SessionFile[] {
  const task = path.replace(/\.json$/, '');
  if (task === path || !isTask(task)) return [];
  const customTitle = asText(jsonObjectAt(path).title);
  if (!customTitle) return [];
  return sessionFolders(task).map((folder) => ({
    sessionId: posix.basename(folder),
    relativePath: `${folder}/custom-title.json`,
    role: 'custom-title',
    content: Buffer.from(`${JSON.stringify({ customTitle })}\n`),
  }));
}

/** Whether no ordinary Claude directory has a copy of a session. */
export function isOnlyInTasks(session: SessionInput): boolean {
  return filesOf(session, 'transcript', 'agent').every(({ path }) => isInTask(path));
}

/** The archive may hold both a transcript and the log that stood in for it once it was deleted. */
export function withoutAuditLogs(session: SessionInput): SessionInput {
  const isLog = ({ role, relativePath }: InputFile): boolean =>
    role === 'transcript' && relativePath.startsWith(LOG_PREFIX);
  if (filesOf(session, 'transcript').every(isLog)) return session;
  return { ...session, files: session.files.filter((file) => !isLog(file)) };
}

export const cowork: AgentHost = {
  locations: (machine) => desktopFolders(machine).map((folder) => join(folder, ROOT)),
  tasksIn,
  files: TASK_FILES,
  arrange,
  isWatched(path) {
    const inTask = path.replace(WAY_INTO_TASK, '');
    const allowlist = allowlistOf(TASK_FILES);
    if (allowlist.classify(inTask) || allowlist.mayHoldFiles(inTask)) return true;
    const mayLeadToTask = inTask === path && path.split('/').length <= LEVELS + 2;
    return mayLeadToTask;
  },
};
