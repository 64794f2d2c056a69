import { unique } from '../../../base/collections.ts';
import { formatCost, formatDuration } from '../../../base/format.ts';
import { copiedSpend } from '../../../catalog/queries/copied.ts';
import { snapshotsInForce } from '../../../catalog/queries/snapshots.ts';
import { type ConfigFile, hooksIn } from '../../../model/config-file.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import { totalTokens } from '../../../model/usage.ts';
import { modelName } from '../../../session/model-names.ts';
import { restoreCommand, resumeCommand } from '../../../session/resume.ts';
import { sessionUrl } from '../../../session/site-urls.ts';
import type { SessionHeader } from '../../content/session-page.ts';
import type { SiteContent } from '../../content/site-content.ts';

function few(names: readonly string[]): string {
  return names.slice(0, 2).join(', ') + (names.length > 2 ? ` +${names.length - 2}` : '');
}

function configInForce(
  { catalog, configs }: Pick<SiteContent, 'catalog' | 'configs'>,
  summary: SessionSummary,
): SessionHeader['config'] {
  if (!configs.some(({ agents }) => agents.includes(summary.agent.id))) return undefined;
  const inForce = snapshotsInForce(catalog, configs, summary).filter(
    ({ file }) => file.alwaysInForce,
  );
  // A host's task may have no configuration of its own, which is not to predate it.
  if (summary.host && inForce.length === 0) return undefined;
  const isInherited = ({ inheritedBy }: ConfigFile): boolean =>
    inheritedBy.some(({ slug }) => slug === summary.project.slug);
  return {
    files: inForce.map(({ file, snapshot }) => ({
      text: isInherited(file) ? file.path : file.shortPath,
      url: `${file.url}#v${snapshot.version}`,
    })),
    hooks: unique(inForce.flatMap(({ snapshot }) => hooksIn(snapshot))),
  };
}

export function sessionHeader(
  { catalog, notes, configs }: Pick<SiteContent, 'catalog' | 'notes' | 'configs'>,
  summary: SessionSummary,
): SessionHeader {
  const related = (relation: string, id: string | undefined): SessionHeader['relatives'] => {
    const other = catalog.summary(id ?? '');
    return other ? [{ relation, text: other.title, url: sessionUrl(other.id) }] : [];
  };
  const copied = copiedSpend(catalog, summary);
  const ownNotes = notes.filter(({ sessions }) => sessions.some(({ id }) => id === summary.id));
  return {
    summary,
    badge: catalog.badgeOf(summary.id),
    facts: [
      summary.activeMs > 0 ? formatDuration(summary.activeMs) : '',
      totalTokens(summary.tokens) > 0 ? formatCost(summary.costUsd, summary.unpriced) : '',
    ].filter(Boolean),
    lesserFacts: [few(unique(summary.models.map(modelName))), few(summary.branches)].filter(
      Boolean,
    ),
    copiedCost: copied && formatCost(copied.costUsd, copied.unpriced),
    resume: catalog.policy.sharing ? undefined : resumeCommand(summary),
    restore: catalog.policy.sharing ? undefined : restoreCommand(summary),
    relatives: [
      ...related('Forked from', summary.forkOf),
      ...summary.forks.flatMap((id) => related('Forked into', id)),
      ...related('Continued in', summary.continuedIn),
      ...ownNotes.map(({ title, url }) => ({ relation: 'Note', text: title, url })),
    ],
    config: configInForce({ catalog, configs }, summary),
  };
}

/** A header without what changes as the session goes on. */
export function lastingHeader(header: SessionHeader): SessionHeader {
  const { id, title, project, started, host, archivedOnly, automated, starred, tags } =
    header.summary;
  const summary = { id, title, project, started, host, archivedOnly, automated, starred, tags };
  return { ...header, summary, facts: ['Totals are on the first page'] };
}
