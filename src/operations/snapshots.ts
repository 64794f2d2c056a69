import { findProjects } from '../catalog/queries/project-names.ts';
import { findSession } from '../catalog/queries/select.ts';
import { activeHooks, configFiles, snapshotsInForce } from '../catalog/queries/snapshots.ts';
import { type SnapshotJson, snapshotsJson } from '../export/json-shapes/snapshots.ts';
import { type ConfigFile, countsIn, hooksIn } from '../model/config-file.ts';
import type { Scope } from './scope.ts';

interface ConfigFilter {
  project?: string;
  /** Leaves each file only the snapshot that was in force when this session started. */
  session?: string;
}

export async function listConfigFiles(scope: Scope, wanted: ConfigFilter): Promise<ConfigFile[]> {
  const { catalog } = scope;
  let files = await configFiles(catalog);
  if (wanted.project !== undefined) {
    const projects = findProjects(catalog, wanted.project, scope);
    files = files.filter((file) => countsIn(file, projects));
  }
  if (wanted.session !== undefined) {
    const inForce = snapshotsInForce(catalog, files, findSession(catalog, wanted.session));
    files = inForce.map(({ file, snapshot }) => ({ ...file, snapshots: [snapshot] }));
  }
  return files;
}

/**
 * Hooks are mostly defined among the settings, so a file that defines any counts as `hooks` too.
 */
function isOfType(snapshot: SnapshotJson, type: string): boolean {
  return snapshot.fileType === type || (type === 'hooks' && hooksIn(snapshot).length > 0);
}

export async function listSnapshots(
  scope: Scope,
  { fileType, ...wanted }: ConfigFilter & { fileType?: string } = {},
): Promise<SnapshotJson[]> {
  const snapshots = snapshotsJson(await listConfigFiles(scope, wanted));
  return snapshots.filter((snapshot) => fileType === undefined || isOfType(snapshot, fileType));
}

export async function listHooks({ catalog }: Scope, session: string): Promise<string[]> {
  return activeHooks(catalog, await configFiles(catalog), findSession(catalog, session));
}
