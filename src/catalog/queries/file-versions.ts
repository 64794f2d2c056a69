import { readBytes } from '../../agents/shared/stored.ts';
import { compareText, ensure } from '../../base/collections.ts';
import { decodeText } from '../../base/decode.ts';
import { baseName } from '../../base/paths.ts';
import { filesOf, latestBytes, type StoredBytes } from '../../model/input.ts';
import { Redactor } from '../../redact/redactor.ts';
import type { Catalog } from '../catalog.ts';

/** A copy of a file that an agent kept. It is the whole file as it was at that time. */
export interface FileVersion {
  /** Counts from 1 across all of the project's sessions, in order of time. */
  number: number;
  timestamp?: string;
  sessionId: string;
  stored: StoredBytes;
}

/** Byte for byte, unless it held a secret. */
export async function readVersion({ policy }: Catalog, { stored }: FileVersion): Promise<Buffer> {
  const bytes = await readBytes(stored);
  const redactor = new Redactor(policy);
  const text = decodeText(bytes);
  let removals = 0;
  redactor.study(text);
  const redacted = redactor.redact(text, '', () => (removals += 1));
  return removals > 0 ? Buffer.from(redacted) : bytes;
}

/** By path, the versions of a project's files whose backups were captured. */
export function fileVersions(catalog: Catalog, projectSlug: string): Map<string, FileVersion[]> {
  const found = catalog.sessions
    .filter(({ project }) => project.slug === projectSlug)
    .flatMap(({ id }) => {
      const input = catalog.inputOf(id);
      const files = new Map(
        (input ? filesOf(input, 'file-backup') : []).map((file) => [
          baseName(file.relativePath),
          file,
        ]),
      );
      const backups = files.size > 0 ? catalog.insights(id).backups : [];
      return backups.flatMap(({ path, name, timestamp }) => {
        const file = files.get(name ?? '');
        return file ? { path, timestamp, sessionId: id, stored: latestBytes(file) } : [];
      });
    });
  const versions = new Map<string, FileVersion[]>();
  for (const { path, ...version } of found.sort((a, b) => compareText(a.timestamp, b.timestamp))) {
    const earlier = ensure(versions, path, () => []);
    earlier.push({ ...version, number: earlier.length + 1 });
  }
  return versions;
}
