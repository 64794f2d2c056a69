import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, groupBy } from '../../base/collections.ts';
import { type LoggedCommit, readGitLog } from '../../base/git.ts';
import { shortHash } from '../../base/hash.ts';
import { entriesIn } from '../../base/folders.ts';
import { isLocalPath } from '../../base/paths.ts';
import { epochMs, MINUTE_MS } from '../../base/time.ts';
import type { ProjectCommit } from '../../model/commit.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { redactValue } from '../../redact/walk.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';
import { acrossSessions } from './files.ts';

/** People often commit just after the agent has finished. */
const AFTERMATH_MS = 10 * MINUTE_MS;

/** When a project's repository last changed. Undefined when it has none that may be read. */
function repositoryTime({ input, policy }: Catalog, { path }: Project): number | undefined {
  if (!input.readsProjects || policy.sharing || !isLocalPath(path)) return undefined;
  try {
    // A bare repository is itself the folder that others call `.git`.
    const isBare = existsSync(join(path, 'HEAD')) && existsSync(join(path, 'objects'));
    const gitFolder = isBare ? path : join(path, '.git');
    // A commit in a linked worktree touches only that worktree's own folder in there.
    const linked = entriesIn(join(gitFolder, 'worktrees'));
    const folders = [gitFolder, ...linked.map(({ name }) => join(gitFolder, 'worktrees', name))];
    return Math.max(...folders.map((folder) => statSync(folder).mtimeMs));
  } catch {
    return undefined;
  }
}

function loggedCommits(
  catalog: Catalog,
  project: Project,
  sessions: readonly SessionSummary[],
): ProjectCommit[] {
  const changed = repositoryTime(catalog, project);
  const [since] = sessions.flatMap(({ started }) => started ?? []).sort();
  if (changed === undefined || since === undefined) return [];
  const state = shortHash(JSON.stringify([changed, since, catalog.policy]));
  const readLog = (): LoggedCommit[] =>
    redactValue(readGitLog(project.path, since), catalog.policy);
  const log = catalog.store.memo(`log ${project.slug}`, state, readLog, { isLasting: true });
  return log.flatMap((commit) => {
    const at = epochMs(commit.timestamp);
    const during = sessions.findLast(
      ({ started, ended }) => at >= epochMs(started) && at <= epochMs(ended) + AFTERMATH_MS,
    );
    return during
      ? { ...commit, sessionId: during.id, url: sessionUrl(during.id), evidence: 'log' as const }
      : [];
  });
}

/** Whether a commit in git's log is the one that a call made without printing its hash. */
function isSameQuietCommit(made: ProjectCommit, logged: ProjectCommit): boolean {
  const delay = epochMs(logged.timestamp) - epochMs(made.timestamp);
  // An amendment keeps the date of the commit that it replaces.
  const isInTime = delay < AFTERMATH_MS && (made.amends ?? delay > -MINUTE_MS);
  return made.subject === logged.subject && isInTime;
}

/** Newest first. */
export function projectCommits(catalog: Catalog, project: Project): ProjectCommit[] {
  const sessions = catalog.sessions.filter((session) => session.project.slug === project.slug);
  const events = acrossSessions(catalog, sessions, ({ commits }) => commits);
  // Some forks give their copies new ids, so those are told by their hash or their time.
  const copies = groupBy(events, ({ hash, timestamp, subject, url }) =>
    hash === '' ? `${timestamp ?? url} ${subject}` : hash.slice(0, 7),
  );
  const made = [...copies.values()]
    .flatMap((same) => same.find((one) => one.timestamp === same.at(-1)?.timestamp) ?? [])
    .map(({ key: _key, ...commit }): ProjectCommit => ({ ...commit, evidence: 'transcript' }));

  const onlyLogged: ProjectCommit[] = [];
  for (const logged of loggedCommits(catalog, project, sessions)) {
    if (copies.has(logged.hash.slice(0, 7))) continue;
    const quiet = made.find((one) => one.hash === '' && isSameQuietCommit(one, logged));
    if (quiet) quiet.hash = logged.hash;
    else onlyLogged.push(logged);
  }
  return [...made, ...onlyLogged].sort((a, b) => compareText(b.timestamp, a.timestamp));
}

/** The commits of some sessions that were made within some dates, newest first. */
export function chosenCommits(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  isInTime: (time: string | undefined) => boolean,
): (ProjectCommit & { project: string })[] {
  const ids = new Set<string>(sessions.map(({ id }) => id));
  const slugs = new Set(sessions.map(({ project }) => project.slug));
  return catalog.projects
    .filter(({ slug }) => slugs.has(slug))
    .flatMap((project) =>
      projectCommits(catalog, project).map((commit) => ({ ...commit, project: project.name })),
    )
    .filter(({ sessionId, timestamp }) => ids.has(sessionId) && isInTime(timestamp))
    .sort((a, b) => compareText(b.timestamp, a.timestamp));
}
