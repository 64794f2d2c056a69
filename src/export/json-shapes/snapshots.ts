import type { JsonObject } from '../../base/json.ts';
import type { ConfigFile } from '../../model/config-file.ts';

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

export function snapshotsJson(files: readonly ConfigFile[]): SnapshotJson[] {
  return files.flatMap(({ id, path, kind, project, inheritedBy, url, snapshots }) =>
    snapshots.map(({ version, modified, since, onlyMaskedChanged, metadata }) => ({
      id,
      version,
      path,
      fileType: kind,
      projectId: (project ?? inheritedBy[0])?.slug,
      modified,
      since,
      onlyMaskedChanged,
      url: `${url}#v${version}`,
      metadata,
    })),
  );
}
