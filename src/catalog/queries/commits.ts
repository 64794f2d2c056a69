import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../../base/collections.ts';
import { epochMs, isoTime, MINUTE_MS } from '../../base/time.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { redactValue } from '../../redact/walk.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';
import { gatherMoments } from './moments.ts';

export interface ProjectCommit {
  hash: string;
  subject: string;
  timestamp?: string;
  sessionId: string;
  url: string;
  forgeUrl?: string;
  /** `transcript` when a session made it, and `log` when the repository only dates it during one. */
  evidence: 'transcript' | 'log';
}

/** People often commit just after Claude has finished. */
const AFTERMATH_MS = 10 * MINUTE_MS;

/** The settings stop a repository's own configuration from making git run a program or fetch anything. */
function readLog(
  folder: string,
  since: string,
): { hash: string; timestamp?: string; subject: string }[] {
  const settings = [
    'log.showSignature=false',
    'core.fsmonitor=false',
    'protocol.allow=never',
  ].flatMap((one) => ['-c', one]);
  const args = [
    '-C',
    folder,
    '--no-pager',
    '--no-optional-locks',
    ...settings,
    'log',
    '--branches',
    `--since=${since}`,
    '--max-count=20000',
    '--format=%H %aI %s',
  ];
  try {
    const log = execFileSync('git', args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: 20_000,
      maxBuffer: 1 << 26,
    });
    return [...log.matchAll(/^(\w+) (\S+) (.*)$/gm)].map(([, hash = '', time, subject = '']) => ({
      hash,
      timestamp: isoTime(time),
      subject,
    }));
  } catch {
    // Git is not installed, or does not trust the folder. The transcripts' own commits are still known.
    return [];
  }
}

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
    redactValue(readLog(project.path, since), catalog.policy),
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
  const made = gatherMoments(catalog, sessions, ({ commits }) => commits).map(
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
