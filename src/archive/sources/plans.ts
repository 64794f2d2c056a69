import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import type { AgentProjects } from '../../agents/agent.ts';
import { agentByPath } from '../../agents/choose.ts';
import { projectPath } from '../../agents/project-paths.ts';
import { groupBy } from '../../base/collections.ts';
import { errorCode } from '../../base/errors.ts';
import { isLocalPath } from '../../base/paths.ts';
import { isWithin } from '../../base/safe-path.ts';
import { DAY_MS, epochMs } from '../../base/time.ts';
import { resolveUserPath } from '../../config/locations.ts';
import { type FileRole, type InputFile, latestBytes, stateOf } from '../../model/input.ts';
import { repositoryOf } from './links.ts';
import { joinScans, type Scan, walk } from './walk.ts';

// Settings can move plans to any folder, such as a project's documents. A file there is a plan
// only if a session names it.

type Plans = NonNullable<AgentProjects['plans']>;

export interface PlanSearch {
  transcripts: readonly InputFile[];
  /** What the archive holds, by path. */
  held: ReadonlyMap<string, { role: FileRole; seen: string }>;
  home: string;
}

const LEAVES_REPOSITORY =
  'The folder that it names for plans is not read, because it lies outside the repository. ' +
  'Name that folder in your own settings instead.';

/** Whoever wrote a project's settings chose the folder, which could hold private notes. */
function liesOutside(project: string, folder: string, home: string): boolean {
  const repository = repositoryOf(project);
  // A home folder that is kept in git is not the repository of all that lies in it.
  const bound = repository && !isWithin(repository, home) ? repository : project;
  return !isWithin(realpathSync(bound), realpathSync(folder));
}

/** Reading every transcript would slow each command, so an archived one needs a reason. */
function mayNameAny(transcript: InputFile, files: InputFile[], { held }: PlanSearch): boolean {
  if (files.length === 0) return false;
  if (held.get(transcript.path)?.seen !== stateOf(transcript)) return true;
  const timeOf = (file: InputFile): number => epochMs(latestBytes(file).modified);
  return files.some((file) => Math.abs(timeOf(file) - timeOf(transcript)) < DAY_MS);
}

async function namedIn(transcript: InputFile, plans: Plans): Promise<string[]> {
  try {
    return await plans.namedIn(latestBytes(transcript));
  } catch (error) {
    // Capturing the transcript will meet the same fault, and report it.
    if (errorCode(error)) return [];
    throw error;
  }
}

async function scanFolder(root: string, plans: Plans, search: PlanSearch): Promise<Scan> {
  const { files, notices } = walk({ root, rules: plans.files, prefix: plans.prefix });
  const unknown = files.filter(({ path }) => !search.held.has(path));
  const names = new Set<string>();
  for (const transcript of search.transcripts.filter((one) => mayNameAny(one, unknown, search))) {
    for (const name of await namedIn(transcript, plans)) names.add(name);
  }
  const isPlan = ({ path }: { path: string }): boolean =>
    names.has(basename(path)) || search.held.get(path)?.role === 'plan';
  return {
    files: files.filter(isPlan),
    notices: notices.filter((notice) => notice.path === root || isPlan(notice)),
  };
}

/** The plans in the folder that a file of settings names. It counts from where a session began. */
export async function scanMovedPlans(settings: InputFile, search: PlanSearch): Promise<Scan> {
  const plans = agentByPath(settings).projects?.plans;
  const named = plans?.folderSetIn(settings);
  if (!plans || !named) return joinScans([]);

  const { cwd: project } = settings;
  const governed = search.transcripts.filter(
    ({ cwd }) => cwd && isLocalPath(cwd) && [undefined, projectPath(cwd)].includes(project),
  );
  const byFolder = groupBy(governed, ({ cwd = '' }) => resolveUserPath(named, cwd, search.home));
  const scans: Scan[] = [];
  for (const [folder, transcripts] of byFolder) {
    if (!isLocalPath(folder) || !existsSync(folder)) continue;
    if (project && liesOutside(project, folder, search.home)) {
      scans.push({ files: [], notices: [{ path: settings.path, message: LEAVES_REPOSITORY }] });
    } else {
      scans.push(await scanFolder(folder, plans, { ...search, transcripts }));
    }
  }
  return joinScans(scans);
}
