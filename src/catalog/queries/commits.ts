import { statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../../base/collections.ts';
import { readGitLog } from '../../base/git-log.ts';
import { epochMs, MINUTE_MS } from '../../base/time.ts';
import type { ProjectCommit } from '../../model/commit.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { redactValue } from '../../redact/walk.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';
import { acrossSessions } from './files.ts';

/** People often commit just after the agent has finished. */
const AFTERMATH_MS = 10 * MINUTE_MS;

function loggedCommits(
  catalog: Catalog,
  project: Project,
  sessions: readonly SessionSummary[],
): ProjectCommit[] {
  const readable =
    catalog.input.readsProjects &&
    !catalog.policy.sharing &&
    /^(?:\/(?!\/)|[A-Za-z]:)/.test(project.path);
  const since = sessions.flatMap(({ started }) => started ?? []).sort()[0];
  let changed: number;
  try {
    if (!readable || !since) return [];
    changed = statSync(join(project.path, '.git')).mtimeMs;
  } catch {
    return [];
  }
  const log = catalog.store.memo(`log ${project.slug}`, `${changed} ${since}`, () =>
    redactValue(readGitLog(project.path, since), catalog.policy),
  );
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

/** Newest first. */
export function projectCommits(catalog: Catalog, project: Project): ProjectCommit[] {
  const sessions = catalog.sessions.filter((session) => session.project.slug === project.slug);
  const made = acrossSessions(catalog, sessions, ({ commits }) => commits).map(
    ({ key: _key, ...commit }) => ({
      ...commit,
      evidence: 'transcript' as const,
    }),
  );
  const known = new Set(made.map(({ hash }) => hash.slice(0, 7)));
  const logged = loggedCommits(catalog, project, sessions).filter(
    ({ hash }) => !known.has(hash.slice(0, 7)),
  );
  return [...made, ...logged].sort((a, b) => compareText(b.timestamp, a.timestamp));
}
