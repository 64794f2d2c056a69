import { groupBy } from '../../base/collections.ts';
import { formatCost, formatDuration, plural } from '../../base/format.ts';
import { modelName } from '../../session/model-names.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { ListedSession } from '../browser-data/session-list.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';
import { renderTime } from './time.ts';

export interface RowOptions {
  root: string;
  /** Omit it on a project's own page. */
  projectName?: (slug: string) => string;
  /** Names the day of a time. Omit it when the rows are not in order of date. */
  dayOf?: (ms: number) => string;
}

function row(session: ListedSession, { root, projectName, dayOf }: RowOptions): SafeHtml {
  const cell = (name: string, text: string): SafeHtml =>
    html`<span class="${escapeHtml(name)}">${renderText(text)}</span>`;
  const badges = [
    session.errors > 0 && cell('badge failed', plural(session.errors, 'error')),
    session.automated && cell('badge', 'automated'),
    session.archivedOnly && cell('badge', 'archive only'),
  ].filter((badge) => badge !== false);
  const figures = [
    ...(projectName ? [cell('project', projectName(session.project))] : []),
    cell('model', modelName(session.models[0] ?? '')),
    cell('figure', session.activeMs > 0 ? formatDuration(session.activeMs) : ''),
    cell('figure', session.tokens > 0 ? formatCost(session.costUsd, session.unpriced) : ''),
  ];
  const when = html`<span class="when">${renderTime(session.ended, dayOf ? 'clock' : 'day')}</span>`;
  const title = html`<span class="title" data-ended="${session.ended}">${renderText(session.title)}</span>`;
  return html`<li><a href="${escapeHtml(root + sessionUrl(session.id))}">${when}<span class="what">${title}${badges}</span><span class="facts">${figures}</span></a></li>`;
}

/** A list of sessions, the same when a page is built and when the browser filters it. */
export function renderSessionRows(
  sessions: readonly ListedSession[],
  options: RowOptions,
): SafeHtml {
  const days = groupBy(sessions, ({ ended }) =>
    options.dayOf ? (ended ? options.dayOf(ended) : 'Undated') : '',
  );
  return html`${[...days].map(
    ([day, own]) =>
      html`${day !== '' && html`<p class="day">${renderText(day)}</p>`}<ul class="rows">${own.map((one) => row(one, options))}</ul>`,
  )}`;
}
