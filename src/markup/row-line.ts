import { renderLink } from './links.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';

/** What a call, a thought or an event says before it is opened. */
export interface RowLine {
  sign?: { sign: string; word: string };
  label: string;
  target: string;
  targetIsPath?: boolean;
  url?: string;
  note?: string;
  duration?: string;
  errorLine?: string;
}

export function renderSign(symbol: string, meaning: string): SafeHtml {
  return html`<i role="img" aria-label="${escapeHtml(meaning)}">${renderText(symbol)}</i>`;
}

function renderTarget({ target, targetIsPath, url }: RowLine): SafeHtml {
  const text = renderText(target);
  if (url !== undefined) return renderLink(url, text);
  return targetIsPath ? html`<span class="path"><bdi>${text}</bdi></span>` : html`<span>${text}</span>`;
}

export function renderRowLine(line: RowLine): SafeHtml {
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
