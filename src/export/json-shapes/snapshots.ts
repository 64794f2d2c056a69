import type { JsonObject } from '../../base/json.ts';
import type { ConfigFile, Snapshot } from '../../model/config-file.ts';

export interface SnapshotJson {
  /** Of the file, the same in each of its snapshots. */
  id: string;
  version: number;
  path: string;
  fileType: string;
  projectId?: string;
  modified: string;
  /** When it came into force, if that is known. */
  since?: string;
  onlyMaskedChanged: boolean;
  url: string;
  metadata: JsonObject;
}

export function snapshotJson(file: ConfigFile, snapshot: Snapshot): SnapshotJson {
  const { version, modified, since, onlyMaskedChanged, metadata } = snapshot;
  return {
    id: file.id,
    version,
    path: file.path,
    fileType: file.kind,
    projectId: (file.project ?? file.inheritedBy[0])?.slug,
    modified,
    since,
    onlyMaskedChanged,
    url: `${file.url}#v${version}`,
    metadata,
  };
}

export function snapshotsJson(files: readonly ConfigFile[]): SnapshotJson[] {
  return files.flatMap((file) => file.snapshots.map((snapshot) => snapshotJson(file, snapshot)));
}
