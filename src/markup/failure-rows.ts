import { CAUSES } from '../insights/causes.ts';
import { SEQUELS } from '../insights/sequels.ts';
import type { Correction, Failure } from '../insights/failures.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';
import { renderTime } from './time.ts';

/** Where something happened, for lists that span sessions. */
export interface Origin {
  project: string;
  projectName: string;
  sessionTitle: string;
}

export type ListedFailure = Failure & Origin & { pattern: string };
export type ListedCorrection = Correction & Origin;

const CORRECTIONS = { refusal: 'Refused', interruption: 'Interrupted', rewind: 'Rewound' };

function quote(label: string, content: SafeHtml): SafeHtml | false {
  return (
    content !== '' &&
    html`<dt>${renderText(label)}</dt>
      <dd>${content}</dd>`
  );
}

function card(moment: (Failure | Correction) & Origin, root: string, heading: SafeHtml, body: SafeHtml): SafeHtml {
  const origin = html`${renderText(moment.projectName)} · ${renderText(moment.sessionTitle)} ·
  ${renderTime(moment.timestamp, 'full')}`;
  return html`<li>
    <a class="heading" href="${escapeHtml(root + moment.url)}">${heading}</a>
    <dl class="story">${body}</dl>
    <p class="origin">${origin}</p>
  </li>`;
}

export function renderFailureRows(failures: readonly ListedFailure[], root: string): SafeHtml {
  const rows = failures.map((failure) => {
    const { tool, target, cause, message, prompt, remark, followUp } = failure;
    const sequel = renderText(SEQUELS[followUp.kind]);
    const then = html`${followUp.url ? html`<a href="${escapeHtml(root + followUp.url)}">${sequel}</a>` : sequel}${!!followUp.words && html`: ${renderText(followUp.words)}`}`;
    return card(
      failure,
      root,
      html`<b>${renderText(tool)}</b> <span>${renderText(target)}</span>
        <span class="badge failed">${renderText(CAUSES[cause])}</span>`,
      html`${quote('Error', cause === 'refused' ? html`` : html`<samp>${renderText(message)}</samp>`)}${quote('Asked', renderText(prompt))}${quote('Claude', renderText(remark))}${quote('Then', then)}`,
    );
  });
  return html`<ul class="cards">
    ${rows}
  </ul>`;
}

export function renderCorrectionRows(corrections: readonly ListedCorrection[], root: string): SafeHtml {
  const rows = corrections.map((one) =>
    card(
      one,
      root,
      html`<b>${renderText(CORRECTIONS[one.kind])}</b> <span>${renderText(one.about)}</span>`,
      html`${quote('You said', renderText(one.words || 'Nothing further.'))}`,
    ),
  );
  return html`<ul class="cards">
    ${rows}
  </ul>`;
}
