import { isUsageUnknown, type Project, type SessionSummary } from '../../model/summary.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { Conversation } from './public-types.ts';

export function projectJson({ slug, name, path }: Project): Conversation['project'] {
  return { id: slug, name, path };
}

/** A session as every JSON output lists it. */
export function conversationJson(summary: SessionSummary): Conversation {
  const { id, project, counts } = summary;
  return {
    id,
    agent: summary.agent.id,
    title: summary.title,
    url: sessionUrl(id),
    project: projectJson(project),
    cwd: summary.cwd,
    started: summary.started,
    ended: summary.ended,
    models: summary.models,
    branches: summary.branches,
    version: summary.version,
    tokens: summary.tokens,
    costUsd: summary.costUsd,
    unpriced: summary.unpriced,
    durationSeconds: Math.round(summary.activeMs / 1000),
    messageCount: counts.prompts + counts.replies,
    artifactCount: counts.calls + counts.codeBlocks,
    toolCallCount: counts.calls,
    errorCount: counts.errors,
    subagentCount: counts.subagents,
    automated: summary.automated,
    archivedOnly: summary.archivedOnly,
    forkOf: summary.forkOf,
    starred: summary.starred,
    tags: summary.tags,
    usageUnknown: isUsageUnknown(summary),
  };
}
