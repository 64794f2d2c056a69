import { projectRelative } from '../../agents/project-paths.ts';
import { unique } from '../../base/collections.ts';
import { diffTexts, type Hunk } from '../../base/diff.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { isLocalPath, isRelativePath, isWindowsPath, pathKey } from '../../base/paths.ts';
import { isWithin } from '../../base/safe-path.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { Part } from '../../model/parts.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { partText } from '../../session/part-text.ts';
import type { Catalog } from '../catalog.ts';
import type { FileRecords } from './file-history.ts';
import { fileVersions } from './file-versions.ts';
import { projectFiles, wholeReadsIn } from './files.ts';
import { worktreeAround } from './project-file.ts';

/** A file that has recorded changes or backups, or that was read whole. */
export type TrackedFile = FileRecords & Pick<ProjectFile, 'project'>;

const SUGGESTED_FILES = 5;

export function whatIsMissing({ terms }: Catalog): string {
  return `Changes made through ${terms.shellTool}, or outside ${terms.program}, are not recorded.`;
}

function trackedFiles(catalog: Catalog, sessions: SessionSummary[]): TrackedFile[] {
  const changed = projectFiles(catalog, sessions, 'changes');
  const projects = new Map(sessions.map(({ project }) => [project.slug, project]));
  return [...projects.values()].flatMap((project) => {
    const own = changed.filter((file) => file.project.slug === project.slug);
    const changes = new Map(own.map((file) => [file.path, file.changes]));
    const versions = fileVersions(catalog, project.slug);
    const reads = wholeReadsIn(catalog, sessions, project);
    return unique([...changes.keys(), ...versions.keys(), ...reads.keys()]).map((path) => ({
      path,
      project,
      changes: changes.get(path) ?? [],
      wholeReads: reads.get(path) ?? [],
      backups: versions.get(path) ?? [],
    }));
  });
}

function isSameFile(
  given: string,
  { path, project }: Pick<TrackedFile, 'path' | 'project'>,
): boolean {
  return isWindowsPath(project.path)
    ? pathKey(given, true) === pathKey(path, true)
    : given === path;
}

type PathsByProject = Map<string, string[]>;

/** What the projects of some sessions call a whole path, which may be in one of their worktrees. */
function pathsInProjects(sessions: readonly SessionSummary[], whole: string[]): PathsByProject {
  const byProject: PathsByProject = new Map();
  for (const { project, worktree, branches } of sessions) {
    const place = { cwd: project.path, worktree, branches };
    const inside = whole.flatMap((given) => {
      const path = projectRelative(given, place);
      return path === given ? [] : path;
    });
    byProject.set(project.slug, unique([...(byProject.get(project.slug) ?? []), ...inside]));
  }
  return byProject;
}

/** A name is tried as a path on disk, then as a path in a project, then as the end of one. */
function filesNamed(files: TrackedFile[], name: string, onDiskAs: PathsByProject): TrackedFile[] {
  const onDisk = files.filter((file) =>
    onDiskAs.get(file.project.slug)?.some((path) => isSameFile(path, file)),
  );
  if (onDisk.length > 0) return onDisk;
  const inProject = files.filter((file) => isSameFile(name, file));
  const byEnding = files.filter(({ path }) => path.endsWith(`/${name}`));
  // A file that was only read must not make the name of a changed one ambiguous.
  const wasChanged = ({ changes, backups }: TrackedFile): boolean =>
    changes.length + backups.length > 0;
  const choices = [inProject.filter(wasChanged), byEnding.filter(wasChanged), inProject];
  return choices.find((choice) => choice.length > 0) ?? byEnding;
}

/** `absolute` is the name as a path on this machine. */
export function findTrackedFile(
  catalog: Catalog,
  sessions: SessionSummary[],
  name: string,
  absolute: string,
): TrackedFile {
  const onDiskAs = pathsInProjects(sessions, isRelativePath(name) ? [absolute] : [name, absolute]);
  const matches = filesNamed(trackedFiles(catalog, sessions), name, onDiskAs);
  const [file] = matches;
  if (!file) {
    throw new UserError(`No session changed "${name}".`, {
      hint: '"scrollback files" lists the files.',
      exitCode: ExitCode.NotFound,
    });
  }
  if (matches.length > 1) {
    const suggestions = matches
      .slice(0, SUGGESTED_FILES)
      .map(({ path, project }) => `${path} in ${project.name}`);
    const unlisted = matches.length - suggestions.length;
    if (unlisted > 0) suggestions.push(`and ${unlisted} more`);
    throw new UserError(`"${name}" matches ${matches.length} files.`, {
      hint: `Give more of the path, or add --project: ${suggestions.join(', ')}`,
      exitCode: ExitCode.Usage,
    });
  }
  return file;
}

/** Which of a project's checkouts holds a path on this machine. Undefined when none does. */
export function checkoutOf(
  catalog: Catalog,
  project: Project,
  absolute: string,
): { worktree?: string } | undefined {
  const worktree = catalog.sessions
    .filter((session) => session.project.slug === project.slug)
    .flatMap((session) => session.worktree?.folder ?? [])
    .find((folder) => isWithin(folder, absolute));
  if (worktree !== undefined) return { worktree };
  const repository = worktreeAround(absolute)?.repository ?? absolute;
  return isLocalPath(project.path) && isWithin(project.path, repository) ? {} : undefined;
}

/** A file that was written whole is shown as all added. */
export function hunksOf(part: Part | undefined): Hunk[] {
  if (part?.kind === 'diff') return part.hunks;
  // A file that was only deleted or moved is just named.
  if (part?.kind === 'files') return [];
  return diffTexts('', part ? partText(part) : '');
}
