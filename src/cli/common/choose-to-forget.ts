import { parseTime } from '../../base/dates.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { agentsUsing, checkAgentIds } from '../../catalog/queries/agents.ts';
import { promptsWithoutSession } from '../../catalog/queries/history-prompts.ts';
import { knownProjects, lostPrompts } from '../../catalog/queries/lost-prompts.ts';
import type { Chosen } from '../../catalog/queries/removal/forgetting.ts';
import { findProjects, sessionsListedUnder } from '../../catalog/queries/project-names.ts';
import { findSession } from '../../catalog/queries/select.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Context } from './context.ts';

export interface ForgetChoice {
  names: string[];
  project?: string[];
  agent?: string[];
  olderThan?: string;
  excludeSession?: string[];
}

/** What a command line names, among the sessions and prompts that the command shows. */
export async function chooseToForget(
  { machine, settings, now }: Context,
  catalog: Catalog,
  { names, project = [], agent, olderThan, excludeSession = [] }: ForgetChoice,
): Promise<Chosen & { sessions: SessionSummary[] }> {
  checkAgentIds(agent);
  const isAgentChosen = (id: string): boolean => agent === undefined || agent.includes(id);
  const known = knownProjects(catalog, await lostPrompts(catalog));
  const exactly = { cwd: machine.cwd, strict: true };
  const projects = project.flatMap((name) => findProjects(catalog, name, exactly, known));
  const slugs = projects.map(({ slug }) => slug);
  const clock = { now: now(), timeZone: settings.time_zone };
  const until = olderThan === undefined ? undefined : parseTime(olderThan, clock);
  const isOldEnough = (time: string | undefined): boolean =>
    until === undefined || (time !== undefined && epochMs(time) < until);
  const isListed = sessionsListedUnder(projects);
  // A worktree can be forgotten on its own, and is then known by its folder.
  const unlearnedOf = catalog.unlearnedFinder();
  const isChosen = (slug: string, cwd: string | undefined): boolean =>
    slugs.length === 0 ||
    slugs.includes(slug) ||
    (cwd !== undefined && slugs.includes(unlearnedOf(cwd).slug));

  const idsOf = (some: string[]): Set<string> =>
    new Set(some.map((name) => findSession(catalog, name).id));
  const named = idsOf(names);
  const excluded = idsOf(excludeSession);
  const sessions = catalog.sessions
    .filter(({ id }) => (named.size === 0 || named.has(id)) && !excluded.has(id))
    .filter((session) => isAgentChosen(session.agent.id))
    .filter((session) => isOldEnough(session.ended) && (slugs.length === 0 || isListed(session)));
  const sessionIds: string[] = sessions.map(({ id }) => id);
  if (named.size > 0) return { sessions, sessionIds, lostPrompts: [], projects: [] };

  // A whole project, agent or age also takes what no list shows: transcripts in which nothing was
  // said, and the prompts of sessions that were never captured.
  const headOf = catalog.store.wholeColumn('head');
  const unlisted = [...catalog.links().slugs]
    .filter(([id, slug]) => !catalog.summary(id) && isChosen(slug, headOf(id).cwd))
    .filter(([id]) => isOldEnough(headOf(id).ended) && isAgentChosen(headOf(id).agent.id))
    .map(([id]) => id);
  const allLost = await promptsWithoutSession(catalog);
  const lost = allLost.filter(({ history }) => agentsUsing(history).some(isAgentChosen));
  // A project's own files go only when nothing of the project is to stay.
  const takesWholeProjects = until === undefined && agent === undefined;
  return {
    sessions,
    sessionIds: [...sessionIds, ...unlisted],
    lostPrompts: lost.filter(
      ({ raw, redacted, project: own }) =>
        isOldEnough(raw.timestamp) && isChosen(own.slug, redacted.cwd),
    ),
    projects: takesWholeProjects ? slugs : [],
  };
}
