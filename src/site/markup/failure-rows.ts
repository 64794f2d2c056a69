import { countValues } from '../../base/collections.ts';
import { plural } from '../../base/format.ts';
import { CAUSE_NAMES } from '../../insights/cause-names.ts';
import { followUpLabel } from '../../insights/follow-ups.ts';
import type { Cause } from '../../model/call-view.ts';
import { wentWrong } from '../../session/display/fold.ts';
import type { ListedCorrection, ListedFailure } from '../browser-data/failure-list.ts';
import { renderTarget } from './rows.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml } from './safe-html.ts';
import { renderTime } from './time.ts';

const CORRECTIONS = { refusal: 'Refused', interruption: 'Interrupted', rewind: 'Rewound' };

/** How many of the messages that recur are listed. */
const MAX_RECURRING = 10;

/** A labelled line of a card, or nothing when there is no content. */
function field(label: string, content: SafeHtml): SafeHtml {
  return content === '' ? html`` : html`<dt>${renderText(label)}</dt><dd>${content}</dd>`;
}

function card(
  found: ListedFailure | ListedCorrection,
  root: string,
  heading: SafeHtml,
  fields: SafeHtml,
): SafeHtml {
  const project = renderText(found.projectName);
  const session = renderText(found.sessionTitle);
  const badge = renderText(found.badge ? ` · ${found.badge}` : '');
  const time = renderTime(found.timestamp, 'full');
  const content = joinHtml(
    html`<a class="heading" href="${escapeHtml(root + found.url)}">${heading}</a>`,
    html`<dl class="story">${fields}</dl>`,
    html`<p class="origin">${project}${badge} · ${session} · ${time}</p>`,
  );
  return html`<li>${content}</li>`;
}

function renderFollowUp({ followUp, speaker }: ListedFailure, root: string): SafeHtml {
  const { kind, url, words } = followUp;
  const label = renderText(followUpLabel(kind, speaker));
  const link = url ? html`<a href="${escapeHtml(root + url)}">${label}</a>` : label;
  return words ? html`${link}: ${renderText(words)}` : link;
}

function failureCard(failure: ListedFailure, root: string): SafeHtml {
  const { tool, target, targetIsPath, cause, message, prompt, remark, speaker } = failure;
  const isWrong = wentWrong(failure);
  const heading = joinHtml(
    html`<b>${renderText(tool)}</b> ${renderTarget({ target, targetIsPath })}`,
    html`<span class="badge${isWrong && html` failed`}">${renderText(CAUSE_NAMES[cause])}</span>`,
  );
  const fields = joinHtml(
    isWrong && field('Error', html`<samp>${renderText(message)}</samp>`),
    field('Asked', renderText(prompt)),
    field('Brief', renderText(failure.brief ?? '')),
    field(speaker, renderText(remark)),
    field('Then', renderFollowUp(failure, root)),
  );
  return card(failure, root, heading, fields);
}

/** "12 failures", or "12 failures, and 3 calls refused or cancelled". */
export function failureCount(failures: readonly ListedFailure[]): string {
  const wrong = failures.filter(wentWrong).length;
  const stopped = failures.length - wrong;
  const stops = stopped > 0 ? `, and ${plural(stopped, 'call')} refused or cancelled` : '';
  return plural(wrong, 'failure') + stops;
}

export function renderFailureRows(failures: readonly ListedFailure[], root: string): SafeHtml {
  const cards = failures.map((failure) => failureCard(failure, root));
  return html`<ul class="cards">${cards}</ul>`;
}

function correctionCard(correction: ListedCorrection, root: string): SafeHtml {
  const { kind, about, words } = correction;
  const heading = html`<b>${renderText(CORRECTIONS[kind])}</b> <span>${renderText(about)}</span>`;
  const fields = field('You said', renderText(words || 'Nothing further.'));
  return card(correction, root, heading, fields);
}

export function renderCorrectionRows(
  corrections: readonly ListedCorrection[],
  root: string,
): SafeHtml {
  const cards = corrections.map((correction) => correctionCard(correction, root));
  return html`<ul class="cards">${cards}</ul>`;
}

/** The failures that have one value of a filter. */
interface FailureCount {
  filter: 'cause' | 'pattern';
  value: string;
  label: string;
  count: number;
}

/** Links to the current filters with this one added, or taken away if it is chosen already. */
function countRow(
  { filter, value, label, count }: FailureCount,
  filters: URLSearchParams,
): SafeHtml {
  const isChosen = filters.get(filter) === value;
  const query = new URLSearchParams(filters);
  if (isChosen) query.delete(filter);
  else query.set(filter, value);

  const href = html`failures.html?${escapeHtml(query.toString())}`;
  const name = html`<span>${renderText(label)}</span>`;
  const offerToClear = isChosen && html` · clear`;
  return html`<li><a href="${href}">${name}<small>${count}${offerToClear}</small></a></li>`;
}

function countList(title: string, rows: readonly SafeHtml[]): SafeHtml {
  if (rows.length === 0) return html`<div></div>`;
  return html`<div><h2 class="day">${renderText(title)}</h2><ul class="index">${rows}</ul></div>`;
}

/** Counts by cause and by recurring message. */
export function renderFailureGroups(
  failures: readonly ListedFailure[],
  filters: URLSearchParams,
): SafeHtml {
  const causes = countValues<Cause>(failures.map(({ cause }) => cause));
  const causeRows = causes.map(([value, count]) =>
    countRow({ filter: 'cause', value, label: CAUSE_NAMES[value], count }, filters),
  );

  const errors = failures.filter(wentWrong);
  const recurring = countValues(errors.map(({ pattern }) => pattern))
    .filter(([pattern, count]) => count > 1 || pattern === filters.get('pattern'))
    .slice(0, MAX_RECURRING);
  const recurringRows = recurring.map(([value, count]) =>
    countRow({ filter: 'pattern', value, label: value, count }, filters),
  );

  return joinHtml(countList('By cause', causeRows), countList('Recurring messages', recurringRows));
}
