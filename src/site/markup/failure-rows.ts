import { countValues } from '../../base/collections.ts';
import { CAUSE_NAMES } from '../../insights/cause-names.ts';
import { followUpLabel } from '../../insights/follow-ups.ts';
import type { Cause } from '../../model/call-view.ts';
import type { Correction, Failure } from '../../model/failure.ts';
import type { ListedCorrection, ListedFailure, Origin } from '../browser-data/failure-list.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';
import { renderTime } from './time.ts';

const CORRECTIONS = { refusal: 'Refused', interruption: 'Interrupted', rewind: 'Rewound' };

function quote(label: string, content: SafeHtml): SafeHtml | false {
  return content !== '' && html`<dt>${renderText(label)}</dt><dd>${content}</dd>`;
}

function card(
  found: (Failure | Correction) & Origin,
  root: string,
  heading: SafeHtml,
  body: SafeHtml,
): SafeHtml {
  const origin = html`${renderText(found.projectName)} · ${renderText(found.sessionTitle)} · ${renderTime(found.timestamp, 'full')}`;
  return html`<li><a class="heading" href="${escapeHtml(root + found.url)}">${heading}</a><dl class="story">${body}</dl><p class="origin">${origin}</p></li>`;
}

export function renderFailureRows(failures: readonly ListedFailure[], root: string): SafeHtml {
  const rows = failures.map((failure) => {
    const { tool, target, cause, message, prompt, remark, followUp, speaker } = failure;
    const label = renderText(followUpLabel(followUp.kind, speaker));
    const then = html`${followUp.url ? html`<a href="${escapeHtml(root + followUp.url)}">${label}</a>` : label}${!!followUp.words && html`: ${renderText(followUp.words)}`}`;
    return card(
      failure,
      root,
      html`<b>${renderText(tool)}</b> <span>${renderText(target)}</span><span class="badge failed">${renderText(CAUSE_NAMES[cause])}</span>`,
      html`${quote('Error', cause === 'refused' ? html`` : html`<samp>${renderText(message)}</samp>`)}${quote('Asked', renderText(prompt))}${quote(speaker, renderText(remark))}${quote('Then', then)}`,
    );
  });
  return html`<ul class="cards">${rows}</ul>`;
}

const RECURRING = 10;

/** Counts by cause and by recurring message. Each links to the current filters with its own added, or taken away. */
export function renderFailureGroups(
  failures: readonly ListedFailure[],
  filters: URLSearchParams,
): SafeHtml {
  const group = (
    title: string,
    name: string,
    counts: [string, number][],
    labelOf: (value: string) => string,
  ): SafeHtml => {
    const rows = counts.map(([value, count]) => {
      const query = new URLSearchParams(filters);
      const isChosen = filters.get(name) === value;
      if (isChosen) query.delete(name);
      else query.set(name, value);
      const figure = html`<small>${count}${isChosen && html` · clear`}</small>`;
      return html`<li><a href="failures.html?${escapeHtml(query.toString())}"><span>${renderText(labelOf(value))}</span>${figure}</a></li>`;
    });
    return html`<div>${
      rows.length > 0 &&
      html`<h2 class="day">${renderText(title)}</h2><ul class="index">${rows}</ul>`
    }</div>`;
  };
  const patterns = countValues(
    failures.filter(({ cause }) => cause !== 'refused').map(({ pattern }) => pattern),
  );
  const recurring = patterns
    .filter(([pattern, count]) => count > 1 || pattern === filters.get('pattern'))
    .slice(0, RECURRING);
  const causes = countValues(failures.map(({ cause }) => cause));
  return html`${group('By cause', 'cause', causes, (cause) => CAUSE_NAMES[cause as Cause])}${group('Recurring messages', 'pattern', recurring, String)}`;
}

export function renderCorrectionRows(
  corrections: readonly ListedCorrection[],
  root: string,
): SafeHtml {
  const rows = corrections.map((one) =>
    card(
      one,
      root,
      html`<b>${renderText(CORRECTIONS[one.kind])}</b> <span>${renderText(one.about)}</span>`,
      html`${quote('You said', renderText(one.words || 'Nothing further.'))}`,
    ),
  );
  return html`<ul class="cards">${rows}</ul>`;
}
