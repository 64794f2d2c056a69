import { oneLine } from '../../base/text.ts';
import { epochMs } from '../../base/time.ts';
import { previewOf } from '../../base/without-markdown.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { acrossSessions } from '../../catalog/queries/files.ts';
import { messagePattern } from '../../insights/failures.ts';
import type { AgentProfile } from '../../model/agent.ts';
import type { ItemLink } from '../../model/item-link.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { totalTokens } from '../../model/usage.ts';
import type { ListedCorrection, ListedFailure, Origin } from '../browser-data/failure-list.ts';
import type { ListedSession } from '../browser-data/session-list.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import { renderSessionRows } from '../markup/session-rows.ts';

const QUOTED_LENGTH = 280;

export function agentNames(agents: readonly AgentProfile[]): Record<string, string> {
  return Object.fromEntries(agents.map(({ id, name }) => [id, name]));
}

export function listedSession(summary: SessionSummary): ListedSession {
  return {
    id: summary.id,
    title: summary.title,
    activeMs: summary.activeMs,
    branches: summary.branches,
    models: summary.models,
    unpriced: summary.unpriced,
    automated: summary.automated,
    archivedOnly: summary.archivedOnly,
    host: summary.host,
    starred: summary.starred || undefined,
    tags: summary.tags.length > 0 ? summary.tags : undefined,
    project: summary.project.slug,
    agent: summary.agent.id,
    speaker: summary.agent.speaker,
    started: epochMs(summary.started),
    ended: epochMs(summary.ended),
    prompts: summary.counts.prompts,
    result: summary.result,
    tokens: totalTokens(summary.tokens),
    costUsd: Number(summary.costUsd.toFixed(4)),
  };
}

/** Rows as a page has them before any script runs, with days in UTC. */
export function staticSessionRows(
  sessions: readonly SessionSummary[],
  { root = '', withProject = true, withAgent = false, byDay = true } = {},
): SafeHtml {
  const names = new Map(sessions.map(({ project }) => [project.slug, project.name]));
  const projectName = withProject ? (slug: string): string => names.get(slug) ?? '' : undefined;
  const agents = withAgent ? sessions.map(({ agent }) => agent) : [];
  return renderSessionRows(sessions.map(listedSession), {
    root,
    projectName,
    badges: agentNames(agents),
    dayOf: byDay ? (ms): string => new Date(ms).toISOString().slice(0, 10) : undefined,
  });
}

function originOf(catalog: Catalog, { sessionId }: ItemLink): Origin {
  const summary = catalog.summary(sessionId);
  return {
    project: summary?.project.slug ?? '',
    projectName: summary?.project.name ?? '',
    sessionTitle: oneLine(summary?.title ?? '', 60),
    speaker: (summary?.agent ?? catalog.terms).speaker,
    agent: summary?.agent.id ?? '',
    badge: catalog.badgeOf(sessionId),
  };
}

export function listedFailures(catalog: Catalog): ListedFailure[] {
  return acrossSessions(catalog, catalog.sessions, ({ failures }) => failures).map((failure) => ({
    ...failure,
    ...originOf(catalog, failure),
    pattern: messagePattern(failure.message),
    prompt: previewOf(failure.prompt, QUOTED_LENGTH),
    brief: failure.brief && previewOf(failure.brief, QUOTED_LENGTH),
    remark: previewOf(failure.remark, QUOTED_LENGTH),
    followUp: { ...failure.followUp, words: oneLine(failure.followUp.words ?? '', QUOTED_LENGTH) },
  }));
}

export function listedCorrections(catalog: Catalog): ListedCorrection[] {
  return acrossSessions(catalog, catalog.sessions, ({ corrections }) => corrections).map(
    (correction) => ({
      ...correction,
      ...originOf(catalog, correction),
      words: oneLine(correction.words, 2 * QUOTED_LENGTH),
    }),
  );
}
