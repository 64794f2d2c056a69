import { renderLink } from './links.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml } from './safe-html.ts';

// A page can have thousands of rows, which is too many to make each a component.

/** What a call, a thought or an event says before it is opened. */
interface RowLine {
  sign?: { sign: string; word: string };
  label: string;
  target: string;
  targetIsPath?: boolean;
  url?: string;
  note?: string;
  duration?: string;
  errorLine?: string;
}

export interface SubagentLink {
  href: string;
  title: string;
  facts: string[];
}

/** A call, a thought or an event: one line that opens. */
export interface Row {
  anchor: string;
  resultAnchor?: string;
  classes: string;
  line: RowLine;
  open?: boolean;
  parts?: SafeHtml;
  subagents?: SubagentLink[];
}

export function renderSign(symbol: string, meaning: string): SafeHtml {
  return html`<i role="img" aria-label="${escapeHtml(meaning)}">${renderText(symbol)}</i>`;
}

export function renderTarget({
  target,
  targetIsPath,
  url,
}: Pick<RowLine, 'target' | 'targetIsPath' | 'url'>): SafeHtml {
  const text = renderText(target);
  if (url !== undefined) return renderLink(url, text);
  return targetIsPath
    ? html`<span class="path"><bdi>${text}</bdi></span>`
    : html`<span>${text}</span>`;
}

function renderLine(line: RowLine): SafeHtml {
  const { sign, label, note, duration, errorLine } = line;
  return joinHtml(
    sign ? renderSign(sign.sign, sign.word) : html`<i></i>`,
    html`<b>${renderText(label)}</b>`,
    renderTarget(line),
    note ? html`<small>${renderText(note)}</small>` : undefined,
    duration ? html`<small class="took">${renderText(duration)}</small>` : undefined,
    errorLine ? html`<samp>${renderText(errorLine)}</samp>` : undefined,
  );
}

export function renderSubagentLink({ href, title, facts }: SubagentLink): SafeHtml {
  const label = html`<b>${renderText(title)}</b> <small>${renderText(facts.join(' · '))}</small>`;
  return html`<a class="agent" href="${escapeHtml(href)}">${label}</a>`;
}

/** A `details` element, or a plain line when there are no parts to open. */
function renderRowElement({ anchor, resultAnchor, classes, line, open, parts }: Row): SafeHtml {
  const attributes = html`id="${escapeHtml(anchor)}" class="item row ${escapeHtml(classes)}"`;
  const lineId = resultAnchor !== undefined && html` id="${escapeHtml(resultAnchor)}"`;
  const content = renderLine(line);
  if (!parts) return html`<div ${attributes}><div class="line"${lineId}>${content}</div></div>`;

  const openAttribute = open && html` open`;
  const summary = html`<summary class="line"${lineId}>${content}</summary>`;
  const body = html`<div class="parts">${parts}</div>`;
  return html`<details ${attributes}${openAttribute}>${summary}${body}</details>`;
}

export function renderRow(row: Row): SafeHtml {
  return joinHtml(renderRowElement(row), row.subagents?.map(renderSubagentLink));
}

/** Calls of one kind that followed each other, as one line. */
export function renderRun(title: string, rows: readonly SafeHtml[]): SafeHtml {
  const sign = renderSign('✓', 'done');
  const summary = html`<summary class="line">${sign}<b>${renderText(title)}</b></summary>`;
  return html`<details class="row run">${summary}${rows}</details>`;
}
