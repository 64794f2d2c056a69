import { renderLink } from './links.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';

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
  facts: string;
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

function renderTarget({ target, targetIsPath, url }: RowLine): SafeHtml {
  const text = renderText(target);
  if (url !== undefined) return renderLink(url, text);
  return targetIsPath
    ? html`<span class="path"><bdi>${text}</bdi></span>`
    : html`<span>${text}</span>`;
}

function renderLine(line: RowLine): SafeHtml {
  const { sign, label, note, duration, errorLine } = line;
  return html`${[
    sign ? renderSign(sign.sign, sign.word) : html`<i></i>`,
    html`<b>${renderText(label)}</b>`,
    renderTarget(line),
    note ? html`<small>${renderText(note)}</small>` : html``,
    duration ? html`<small class="took">${renderText(duration)}</small>` : html``,
    errorLine ? html`<samp>${renderText(errorLine)}</samp>` : html``,
  ]}`;
}

export function renderSubagentLink({ href, title, facts }: SubagentLink): SafeHtml {
  return html`<a class="agent" href="${escapeHtml(href)}"><b>${renderText(title)}</b> <small>${renderText(facts)}</small></a>`;
}

export function renderRow({
  anchor,
  resultAnchor,
  classes,
  line,
  open,
  parts,
  subagents,
}: Row): SafeHtml {
  const box = html`id="${escapeHtml(anchor)}" class="item row ${escapeHtml(classes)}"`;
  const head = html`class="line"${resultAnchor !== undefined && html` id="${escapeHtml(resultAnchor)}"`}`;
  const row = parts
    ? html`<details ${box}${open && html` open`}><summary ${head}>${renderLine(line)}</summary><div class="parts">${parts}</div></details>`
    : html`<div ${box}><div ${head}>${renderLine(line)}</div></div>`;
  return html`${row}${subagents?.map(renderSubagentLink)}`;
}

/** Calls of one kind that followed each other, as one line. */
export function renderRun(title: string, rows: readonly SafeHtml[]): SafeHtml {
  return html`<details class="row run"><summary class="line">${renderSign('✓', 'done')}<b>${renderText(title)}</b></summary>${rows}</details>`;
}
