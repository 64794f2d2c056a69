import { readBytes } from '../../agents/shared/stored.ts';
import { compareText, ensure } from '../../base/collections.ts';
import { decodeText } from '../../base/decode.ts';
import { stretchesOf } from '../../base/diff.ts';
import { linesOf } from '../../base/line-blocks.ts';
import { baseName } from '../../base/paths.ts';
import { filesOf, latestBytes, type StoredBytes } from '../../model/input.ts';
import { redactionMark } from '../../redact/mark.ts';
import type { Learned } from '../../redact/policy.ts';
import { Redactor } from '../../redact/redactor.ts';
import type { Catalog } from '../catalog.ts';
import { respellingsIn } from './file-spellings.ts';

/** A copy of a file that an agent kept. It is the whole file as it was at that time. */
export interface FileVersion {
  /** Counts from 1 across all of the project's sessions, in order of time. */
  number: number;
  timestamp?: string;
  sessionId: string;
  stored: StoredBytes;
}

/** By catalog and session, so that a session with many backups is read once. */
const learnedBySession = new WeakMap<Catalog, Map<string, Promise<Learned>>>();

/** No cache holds a secret, so a session that had any is read again to learn them. */
async function secretsOf(catalog: Catalog, sessionId: string): Promise<Learned | undefined> {
  const input = catalog.inputOf(sessionId);
  if (!input || catalog.reportOf(sessionId).removals.length === 0) return undefined;
  const { learnFrom } = await import('../learn.ts');
  const known = learnedBySession.get(catalog) ?? new Map<string, Promise<Learned>>();
  learnedBySession.set(catalog, known);
  return ensure(known, sessionId, () => learnFrom([input], catalog));
}

/** A file's text without its secrets, nor those that some sessions gave away. */
async function redactedText(
  catalog: Catalog,
  text: string,
  sessionIds: readonly string[],
): Promise<string> {
  const known: Learned[] = [];
  for (const id of sessionIds) {
    const own = catalog.policy.learned ?? (await secretsOf(catalog, id));
    if (own) known.push(own);
  }
  const learned = {
    secrets: known.flatMap(({ secrets }) => secrets),
    identities: known.flatMap(({ identities }) => identities),
  };
  const redactor = new Redactor({ ...catalog.policy, learned });
  redactor.study(text);
  return redactor.redact(text, '');
}

/** The same, line for line. A secret of several lines leaves a mark on each. */
export async function redactedLines(
  catalog: Catalog,
  text: string,
  sessionIds: readonly string[],
): Promise<string[]> {
  const lines = linesOf(text);
  const redacted = linesOf(await redactedText(catalog, text, sessionIds));
  if (redacted.length === lines.length) return redacted;
  const stretches = stretchesOf(lines, redacted) ?? [{ oldLines: lines, newLines: [] }];
  return stretches.flatMap(({ oldLines, newLines }) =>
    oldLines.length === newLines.length ? newLines : oldLines.map(() => redactionMark('secret')),
  );
}

/** Byte for byte, unless it held a secret, or one that its session gave away. */
export async function readVersion(catalog: Catalog, version: FileVersion): Promise<Buffer> {
  const bytes = await readBytes(version.stored);
  const text = decodeText(bytes);
  const redacted = await redactedText(catalog, text, [version.sessionId]);
  return redacted === text ? bytes : Buffer.from(redacted);
}

type Backup = Omit<FileVersion, 'number'> & { path: string };

/** The backups that a session records, as far as their files were captured. */
function backupsOf(catalog: Catalog, sessionId: string): Backup[] {
  const input = catalog.inputOf(sessionId);
  const files = input ? filesOf(input, 'file-backup') : [];
  if (files.length === 0) return [];
  const byName = new Map(files.map((file) => [baseName(file.relativePath), file]));
  return catalog.insights(sessionId).backups.flatMap(({ path, name = '', timestamp }) => {
    const file = byName.get(name);
    return file ? { path, timestamp, sessionId, stored: latestBytes(file) } : [];
  });
}

/** By path, the versions of a project's files. */
export function fileVersions(catalog: Catalog, projectSlug: string): Map<string, FileVersion[]> {
  const backups = catalog.sessions
    .filter(({ project }) => project.slug === projectSlug)
    .flatMap(({ id }) => backupsOf(catalog, id))
    .sort((a, b) => compareText(a.timestamp, b.timestamp));
  const project = catalog.projects.find(({ slug }) => slug === projectSlug);
  const respellings = project && respellingsIn(catalog, project);
  const versions = new Map<string, FileVersion[]>();
  for (const { path, ...version } of backups) {
    const earlier = ensure(versions, respellings?.get(path) ?? path, () => []);
    earlier.push({ ...version, number: earlier.length + 1 });
  }
  return versions;
}
