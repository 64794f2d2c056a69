import { stripAnsi } from '../../base/ansi.ts';
import { grammarOf } from '../../base/languages.ts';
import { countLines } from '../../base/text.ts';
import { folded, type FoldSize } from './fold.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml } from './safe-html.ts';
import type { Token } from './tokens.ts';

export interface CodeOptions {
  language?: string;
  /** Numbers the lines from here. */
  startLine?: number;
  /** Wraps long lines. Otherwise they scroll. */
  wraps?: boolean;
  fold: FoldSize;
  /** Without it, or when it gives no tokens, the browser highlights the code once it is seen. */
  highlight?: (code: string, language: string | undefined) => Token[] | undefined;
}

/** The code from `start` to `end`, with a span around each token. */
function coloured(code: string, tokens: readonly Token[], start: number, end: number): SafeHtml {
  const tokensInRange = tokens.filter((token) => token.start >= start && token.end <= end);
  const pieces: SafeHtml[] = [];
  let position = start;
  for (const token of tokensInRange) {
    const before = renderText(code.slice(position, token.start));
    const text = renderText(code.slice(token.start, token.end));
    pieces.push(before, html`<span class="${escapeHtml(token.className)}">${text}</span>`);
    position = token.end;
  }
  return joinHtml(pieces, renderText(code.slice(position, end)));
}

/** The attribute from which the style sheet draws the line numbers. */
function lineNumbers(code: string, start: number, end: number, startLine: number): SafeHtml {
  const first = startLine + countLines(code.slice(0, start));
  const count = countLines(code.slice(start, end));
  const numbers = Array.from({ length: count }, (_, index) => first + index);
  return html` data-n="${escapeHtml(numbers.join('\n'))}"`;
}

/** The attribute that asks the browser to highlight an element's text. */
export function lazyLanguage(language: string | undefined): SafeHtml | undefined {
  const grammar = grammarOf(language);
  return grammar === undefined ? undefined : html` data-lang="${escapeHtml(grammar)}"`;
}

export function renderCode(
  source: string,
  { language, startLine, wraps = false, fold, highlight }: CodeOptions,
): SafeHtml {
  const code = stripAnsi(source).replace(/\r\n?/g, '\n');
  // Redacted code is left to the browser, since a token could end in the middle of a mark.
  const tokens = code.includes('⟦') ? undefined : highlight?.(code, language);
  const body = folded(code, fold, wraps, (start, end) => {
    const numbers = startLine !== undefined && lineNumbers(code, start, end, startLine);
    const text = coloured(code, tokens ?? [], start, end);
    return html`<pre${numbers}><code>${text}</code></pre>`;
  });
  const attributes = wraps ? html`class="code wraps"` : html`class="code" tabindex="0"`;
  const highlightLater = !tokens && lazyLanguage(language);
  return html`<div ${attributes}${highlightLater}>${body}</div>`;
}
