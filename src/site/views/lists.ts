import { oneLine } from '../../base/text.ts';
import { epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { acrossSessions } from '../../catalog/queries/files.ts';
import { type ItemLink, messagePattern } from '../../insights/failures.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { totalTokens } from '../../model/usage.ts';
import type { ListedSession } from '../browser-data/session-list.ts';
import type { ListedCorrection, ListedFailure, Origin } from '../markup/failure-rows.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import { renderSessionRows } from '../markup/session-rows.ts';

const QUOTED_LENGTH = 280;

export function listedSession(summary: SessionSummary): ListedSession {
  const { id, title, activeMs, branches, models, unpriced, automated, archivedOnly, counts } =
    summary;
  return {
    ...{ id, title, activeMs, branches, models, unpriced, automated, archivedOnly },
    project: summary.project.slug,
    speaker: summary.agent.speaker,
    started: epochMs(summary.started),
    ended: epochMs(summary.ended),
    prompts: counts.prompts,
    errors: counts.errors,
    tokens: totalTokens(summary.tokens),
    costUsd: Number(summary.costUsd.toFixed(4)),
  };
}

/** Rows as a page has them before any script runs, with days in UTC. */
export function staticSessionRows(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  root: string,
  withProject: boolean,
): SafeHtml {
  const names = new Map(catalog.projects.map(({ slug, name }) => [slug, name]));
  const projectName = withProject ? (slug: string): string => names.get(slug) ?? '' : undefined;
  return renderSessionRows(sessions.map(listedSession), {
    root,
    projectName,
    dayOf: (ms) => new Date(ms).toISOString().slice(0, 10),
  });
}

function originOf(catalog: Catalog, { sessionId }: ItemLink): Origin {
  const summary = catalog.summary(sessionId);
  return {
    project: summary?.project.slug ?? '',
    projectName: summary?.project.name ?? '',
    sessionTitle: oneLine(summary?.title ?? '', 60),
    speaker: (summary?.agent ?? catalog.terms).speaker,
  };
}

export function listedFailures(catalog: Catalog): ListedFailure[] {
  return acrossSessions(catalog, catalog.sessions, ({ failures }) => failures).map((failure) => ({
    ...failure,
    ...originOf(catalog, failure),
    pattern: messagePattern(failure.message),
    prompt: oneLine(failure.prompt, QUOTED_LENGTH),
    remark: oneLine(failure.remark, QUOTED_LENGTH),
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
