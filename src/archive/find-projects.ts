import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { projectPath } from '../agents/project-paths.ts';
import { unique, uniqueBy } from '../base/collections.ts';
import { isLocalPath } from '../base/paths.ts';
import { isWithin } from '../base/safe-path.ts';
import type { Machine } from '../config/settings.ts';
import { type InputFile, isTranscript } from '../model/input.ts';
import type { Found } from './find.ts';
import {
  nearFolders,
  scanAncestors,
  scanNested,
  trackedFolders,
  workedFolders,
} from './sources/instructions.ts';
import { scanMovedPlans } from './sources/plans.ts';
import { scanManaged, scanProject } from './sources/scan.ts';
import { joinScans, type Scan } from './sources/walk.ts';
import type { HeldFile } from './store/records.ts';

export interface ProjectSearch {
  machine: Machine;
  /** The sources are this machine's own, so what its administrator manages applies to them. */
  discovered: boolean;
  /** What the archive holds. Instructions that were found once are looked at every time. */
  held: readonly HeldFile[];
  /** The files that are about to be captured. Their projects are searched more thoroughly. */
  changed: readonly InputFile[];
}

/** How many folders every command may list, in all projects together. */
const LISTED_FOLDERS = 1500;

function isLocalFolder(folder: string): boolean {
  return isLocalPath(folder) && existsSync(folder);
}

function pathOf({ path }: { path: string }): string {
  return path;
}

async function scanInside(project: string, search: ProjectSearch, limit: number): Promise<Scan> {
  const held = search.held.filter(({ role, cwd }) => role === 'config' && cwd === project);
  const transcripts = search.changed
    .filter(isTranscript)
    .filter(({ cwd }) => cwd && projectPath(cwd) === project);
  const folders = [held.map(({ relativePath }) => posix.dirname(relativePath))];
  for (const transcript of transcripts) folders.push(await workedFolders(project, transcript));

  // A session that started in the home folder, or above it, has nothing to do with most of it.
  if (!isWithin(project, search.machine.home)) {
    folders.push(nearFolders(project, limit));
    if (transcripts.length > 0) folders.push(trackedFolders(project));
  }
  return scanNested(project, folders.flat(), search.machine.home);
}

/** The configuration and plans that the files' sessions had outside their sources. */
export async function findProjectFiles(
  found: Found,
  sources: readonly string[],
  search: ProjectSearch,
): Promise<Found> {
  const transcripts = found.files.filter(({ role }) => role === 'transcript');
  const cwds = unique(transcripts.flatMap(({ cwd }) => cwd ?? []));
  // A project inside another comes first, so that it keeps its own files.
  const projects = unique(cwds.map(projectPath))
    .filter(isLocalFolder)
    .sort((a, b) => b.length - a.length);

  const scans = projects.map(scanProject);
  for (const project of projects) {
    scans.push(await scanInside(project, search, LISTED_FOLDERS / projects.length));
  }
  scans.push(scanAncestors(projects, search.machine.home));
  if (search.discovered) scans.push(scanManaged(search.machine));

  const configs = joinScans([found, ...scans]).files.filter(({ role }) => role === 'config');
  const held = new Map(search.held.map((file) => [file.path, file]));
  for (const settings of uniqueBy(configs, pathOf)) {
    scans.push(await scanMovedPlans(settings, { transcripts, held, home: search.machine.home }));
  }

  // A file can be reached in several ways, and the first one counts.
  const { files, notices } = joinScans(scans);
  const known = new Set(found.files.map(({ path }) => path));
  const added = uniqueBy(files, pathOf).filter(({ path }) => !known.has(path));
  return {
    files: added.map((file) => ({ ...file, sources: [...sources] })),
    notices: uniqueBy(notices, pathOf),
  };
}
