import { agentWithId } from '../../agents/choose.ts';
import { compareText, countValues, groupBy, sumOf } from '../../base/collections.ts';
import { weigh } from '../../insights/advice/weigh.ts';
import type { ProjectAdvice } from '../../model/advice.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';
import { acrossSessions } from './files.ts';

/** A web chat has none. */
function instructionsFileOf({ agent }: SessionSummary): string | undefined {
  return agentWithId(agent.id).terms?.instructionsFile;
}

/** The projects that have any advice, the best supported first. */
export function projectAdvice(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  isInTime: (timestamp: string | undefined) => boolean = () => true,
): ProjectAdvice[] {
  const byProject = groupBy(sessions.filter(instructionsFileOf), ({ project }) => project.slug);
  const found = catalog.projects.flatMap((project) => {
    const own = byProject.get(project.slug) ?? [];
    const observations = acrossSessions(catalog, own, (insights) => insights.observations);
    const advice = weigh(observations.filter(({ timestamp }) => isInTime(timestamp)));
    if (advice.length === 0) return [];
    const files = countValues(own.flatMap((session) => instructionsFileOf(session) ?? []).sort());
    return { project, instructionsFiles: files.map(([name]) => name), advice };
  });
  const weight = ({ advice }: ProjectAdvice): number => sumOf(advice, (one) => one.sessions);
  return found.sort((a, b) => weight(b) - weight(a) || compareText(a.project.slug, b.project.slug));
}
