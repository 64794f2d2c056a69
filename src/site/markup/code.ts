import { stripAnsi } from '../../base/ansi.ts';
import { grammarOf } from '../../base/languages.ts';
import { countLines } from '../../base/text.ts';
import { folded, type FoldSize } from './fold.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';
import type { Token } from './tokens.ts';

export interface CodeOptions {
  language?: string;
  /** Numbers the lines from here. */
  startLine?: number;
  /** Wraps long lines. Otherwise they scroll. */
  wraps?: boolean;
  fold: FoldSize;
  /** Without it, or when it declines, the browser highlights the code once it is seen. */
  highlight?: (code: string, language: string | undefined) => Token[] | undefined;
}

function coloured(code: string, tokens: readonly Token[], start: number, end: number): SafeHtml {
  const pieces: SafeHtml[] = [];
  let at = start;
  for (const token of tokens.filter((one) => one.start >= start && one.end <= end)) {
    const text = renderText(code.slice(token.start, token.end));
    pieces.push(
      renderText(code.slice(at, token.start)),
      html`<span class="${escapeHtml(token.className)}">${text}</span>`,
    );
    at = token.end;
  }
  return html`${pieces}${renderText(code.slice(at, end))}`;
}

function gutter(code: string, start: number, end: number, startLine: number): SafeHtml {
  const first = startLine + countLines(code.slice(0, start));
  const numbers = Array.from({ length: countLines(code.slice(start, end)) }, (_, n) => first + n);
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
  // A token could end in the middle of a redaction mark.
  const tokens = code.includes('⟦') ? undefined : highlight?.(code, language);
  const body = folded(code, fold, wraps, (start, end) => {
    const numbers = startLine === undefined ? undefined : gutter(code, start, end, startLine);
    return html`<pre${numbers}><code>${coloured(code, tokens ?? [], start, end)}</code></pre>`;
  });
  const behaviour = wraps ? html`class="code wraps"` : html`class="code" tabindex="0"`;
  return html`<div ${behaviour}${tokens ? undefined : lazyLanguage(language)}>${body}</div>`;
}
