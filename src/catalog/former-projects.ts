import { projectPath } from '../agents/project-paths.ts';
import { groupBy, unique } from '../base/collections.ts';
import { releasedProjectPath } from '../insights/former-paths.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { type Joins, projectAt, projectFinderFor } from './projects.ts';

/** What a session's project was called by builds that knew less. Its old URLs come from these. */
export interface EarlierProjects {
  /** By the first release. */
  released: Project;
  /** Before its worktree's folder was read. */
  unlearned: Project;
}

/** A project that some sessions were once listed under. */
export interface FormerProject extends Project {
  /** The slug of the project that they are in now. */
  now: string;
  sessionIds: string[];
}

/** By session, for those whose project was ever another. `sessions` are newest first. */
export function earlierProjects(
  sessions: readonly SessionSummary[],
  joins: Joins,
): Record<string, EarlierProjects> {
  const cwds = sessions.toReversed().flatMap(({ cwd }) => cwd ?? []);
  const unlearnedOf = projectFinderFor(joins, cwds);
  const earlier: Record<string, EarlierProjects> = {};
  for (const { id, cwd, project } of sessions) {
    if (cwd === undefined || project.path === '') continue;
    const path = releasedProjectPath(cwd);
    const joined = Object.hasOwn(joins, path) ? joins[path] : undefined;
    const released = projectAt(joined ?? path);
    const unlearned = unlearnedOf(cwd);
    const hasMoved = released.slug !== project.slug || unlearned.slug !== project.slug;
    if (hasMoved) earlier[id] = { released, unlearned };
  }
  return earlier;
}

/** A folder whose sessions went to several projects is listed for each, the latest first. */
export function formerProjects(
  sessions: readonly SessionSummary[],
  earlier: Readonly<Record<string, EarlierProjects>>,
): FormerProject[] {
  const moves = sessions.flatMap((session) => {
    const own = earlier[session.id];
    return own ? [own.released, own.unlearned].map((was) => ({ was, session })) : [];
  });

  // A worktree goes by its root too, even if all of its sessions started further in.
  const slugs = new Set(moves.map(({ was }) => was.slug));
  for (const session of sessions) {
    if (!session.worktree || !earlier[session.id]) continue;
    const was = projectAt(projectPath(session.worktree.folder));
    if (!slugs.has(was.slug)) moves.push({ was, session });
  }

  const real = moves.filter(({ was, session }) => was.slug !== session.project.slug);
  const groups = groupBy(real, ({ was, session }) => `${was.slug} ${session.project.slug}`);
  return [...groups.values()].flatMap((group) => {
    const sessionIds = unique(group.map(({ session }) => session.id));
    const [first] = group;
    return first ? { ...first.was, now: first.session.project.slug, sessionIds } : [];
  });
}
