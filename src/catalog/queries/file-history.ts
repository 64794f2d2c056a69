import { compareText } from '../../base/collections.ts';
import { decodeText } from '../../base/decode.ts';
import { errorCode } from '../../base/errors.ts';
import { isBinary } from '../../base/text.ts';
import { epochMs } from '../../base/time.ts';
import type { FileChange } from '../../insights/file-activity.ts';
import { replay, type Step } from '../../insights/replay.ts';
import type { FileEvent } from '../../model/file.ts';
import type { Catalog } from '../catalog.ts';
import { type FileVersion, readVersion } from './file-versions.ts';

/** All that is recorded of a file's content. */
export interface FileRecords {
  path: string;
  changes: FileEvent[];
  /** The calls that read the whole of it. */
  wholeReads: FileEvent[];
  backups: FileVersion[];
}

/** A call, or else a backup. */
export interface HistoryStep extends Step {
  sessionId: string;
  timestamp?: string;
  call?: { event: FileEvent; change: FileChange };
}

/** A `derived` version was reached from a whole one by edits that apply exactly. */
export type VersionSource = 'backup' | 'transcript' | 'derived';

export interface WholeVersion {
  /** Backups are numbered first, and the others after them. Each kind is in order of time. */
  number: number;
  source: VersionSource;
  timestamp?: string;
  sessionId: string;
  /** That of the call which holds it or made it. */
  url?: string;
  isRewound: boolean;
  /** Absent for a backup that is not text, or is damaged. */
  text?: string;
  backup?: FileVersion;
}

/** Both lists are oldest first. */
export interface FileHistory {
  steps: HistoryStep[];
  versions: WholeVersion[];
}

function byTime(a: { timestamp?: string }, b: { timestamp?: string }): number {
  return compareText(a.timestamp, b.timestamp);
}

async function backupVersion(catalog: Catalog, backup: FileVersion): Promise<WholeVersion> {
  const decoded = await readVersion(catalog, backup).then(decodeText, (error: unknown) => {
    // One damaged copy must not hide the others.
    if (!errorCode(error)) throw error;
    return undefined;
  });
  const text = decoded === undefined || isBinary(decoded) ? undefined : decoded;
  const { number, timestamp, sessionId } = backup;
  return { number, source: 'backup', timestamp, sessionId, isRewound: false, text, backup };
}

function callStep(catalog: Catalog, event: FileEvent): HistoryStep | [] {
  const change = catalog.change(event);
  if (!change) return [];
  return {
    sessionId: event.sessionId,
    isChange: event.action !== 'read',
    isRewound: change.isRewound,
    revision: change.revision ?? { path: event.path },
    // A backup is taken after a call is made and before it is carried out.
    timestamp: change.finishedAt ?? event.timestamp,
    call: { event, change },
  };
}

/** The texts that calls hold or lead to, each listed when it differs from the one before. */
function versionsInCalls(steps: readonly HistoryStep[], firstNumber: number): WholeVersion[] {
  const versions: WholeVersion[] = [];
  let latest: Pick<WholeVersion, 'text' | 'source' | 'isRewound'> | undefined;
  for (const { step, after } of replay(steps)) {
    const { call, revision, isRewound } = step;
    if (!call) {
      latest = { text: after, source: 'backup', isRewound };
      continue;
    }
    const { sessionId, url } = call.event;
    const add = (text: string, source: VersionSource, timestamp: string | undefined): void => {
      if (latest?.text === text && latest.isRewound === isRewound) {
        if (latest.source === 'derived') latest.source = source;
        return;
      }
      const number = firstNumber + versions.length;
      const version = { number, source, timestamp, sessionId, url, isRewound, text };
      versions.push(version);
      latest = version;
    };
    // Calls that were made together are carried out in turn, so each finds what the last one left.
    const foundAt = [call.event.timestamp, versions.at(-1)?.timestamp].sort(compareText);
    if (revision.before) add(revision.before, 'transcript', foundAt.findLast(Boolean));
    if (after === undefined) latest = undefined;
    else add(after, revision.after === undefined ? 'derived' : 'transcript', step.timestamp);
  }
  return versions;
}

export async function loadHistory(catalog: Catalog, file: FileRecords): Promise<FileHistory> {
  // Whole files are more than anybody chose to share.
  if (catalog.policy.sharing) return { steps: [], versions: [] };

  const backups: WholeVersion[] = [];
  for (const backup of file.backups) backups.push(await backupVersion(catalog, backup));
  const backupSteps = backups.map(({ text, timestamp, sessionId }): HistoryStep => {
    const revision = { path: file.path, after: text };
    return { isChange: false, isRewound: false, revision, timestamp, sessionId };
  });
  const calls = [...file.wholeReads, ...file.changes].flatMap((event) => callStep(catalog, event));
  const steps = [...backupSteps, ...calls].sort(byTime);
  const versions = [...backups, ...versionsInCalls(steps, backups.length + 1)].sort(byTime);
  return { steps, versions };
}

/** The folder of a session's linked worktree. One in the main checkout has none. */
export function worktreeOfSession(catalog: Catalog, sessionId: string): string | undefined {
  return catalog.summary(sessionId)?.worktree?.folder;
}

const SOURCE_NAMES = { backup: 'Backup', transcript: 'Recorded', derived: 'Derived' };

/** Such as "Backup v2" or "Derived v5 (rewound)". */
export function versionName({ source, number, isRewound }: WholeVersion): string {
  return `${SOURCE_NAMES[source]} v${number}${isRewound ? ' (rewound)' : ''}`;
}

/** The newest version that the user did not rewind past, or else the newest. */
export function lastKnown(versions: readonly WholeVersion[]): WholeVersion | undefined {
  return versions.findLast(({ isRewound }) => !isRewound) ?? versions.at(-1);
}

/** How many recorded changes a version lacks, of those that were made up to a time. */
export function changesAfter(
  { steps }: FileHistory,
  version: WholeVersion,
  until = Infinity,
): number {
  const times = steps.filter((step) => step.isChange).map(({ timestamp }) => epochMs(timestamp));
  return times.filter((time) => time > epochMs(version.timestamp) && time <= until).length;
}
