import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';
import { stripAnsi } from '../../base/ansi.ts';
import { type CodeOptions, renderCode } from './code.ts';
import { type FoldSize, moreLines, OUTPUT_FOLD, REPLY_FOLD } from './fold.ts';
import { isWebUrl, renderLink } from './links.ts';
import { parseKeepingCells } from './markdown-tables.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml, trusted } from './safe-html.ts';

const FENCE_FOLD: FoldSize = { ...OUTPUT_FOLD, limit: 80 };

/** Past this depth markdown-it drops content, so such text is shown as it is. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){30}|^[ \t]{90,}[-*+] /m;

function tokenAt(tokens: readonly Token[], index: number): Token {
  const token = tokens[index];
  if (!token) throw new Error('markdown-it named a token that it does not have.');
  return token;
}

/** Text, code spans and links, as both prompts and replies have them. */
export function useSafeInlines(parser: MarkdownIt): MarkdownIt {
  const { rules } = parser.renderer;
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  rules.text = (tokens, index) => renderText(tokenAt(tokens, index).content);
  rules.code_inline = (tokens, index) =>
    html`<code>${renderText(tokenAt(tokens, index).content)}</code>`;
  // An image is never loaded, since that would tell its server who is reading.
  rules.image = (tokens, index) => {
    const image = tokenAt(tokens, index);
    const source = String(image.attrGet('src'));
    const description = image.content || source.slice(0, 200);
    return renderLink(source, renderText(`[Image: ${description}]`));
  };
  const openLinks: string[] = [];
  rules.link_open = (tokens, index) => {
    const url = String(tokenAt(tokens, index).attrGet('href'));
    openLinks.push(url);
    return isWebUrl(url)
      ? html`<a href="${escapeHtml(url)}" rel="noreferrer nofollow">`
      : html`<span class="ref" title="${escapeHtml(url)}">`;
  };
  rules.link_close = () => (isWebUrl(openLinks.pop()) ? '</a>' : '</span>');
  return parser;
}

function renderFence({ content, info }: Token, highlight: CodeOptions['highlight']): SafeHtml {
  // Words after the language, as in "js title=app.js", are shown above the code.
  const [language, ...words] = info.trim().split(/\s+/);
  const caption = words.length > 0 && html`<p class="label">${renderText(info)}</p>`;
  const code = content.replace(/\n$/, '');
  return joinHtml(caption, renderCode(code, { language, highlight, fold: FENCE_FOLD }));
}

/** A screen reader expects a header cell to have text, so an empty one becomes an ordinary cell. */
function demoteEmptyHeaders(tokens: readonly Token[]): void {
  tokens.forEach((opening, index) => {
    if (opening.type !== 'th_open' || tokenAt(tokens, index + 1).content !== '') return;
    const closing = tokenAt(tokens, index + 2);
    opening.tag = 'td';
    closing.tag = 'td';
  });
}

function createParser(highlight: CodeOptions['highlight']): MarkdownIt {
  const parser = markdownIt({ html: false, linkify: true, breaks: true });
  // A link definition would vanish from the page, so it stays text.
  parser.disable('reference');
  useSafeInlines(parser);

  const { rules } = parser.renderer;
  rules.fence = (tokens, index) => renderFence(tokenAt(tokens, index), highlight);
  rules.code_block = rules.fence;
  // A message's headings are no part of the page's own outline.
  rules.heading_open = (tokens, index) => `<p class="${tokenAt(tokens, index).tag}">`;
  rules.heading_close = () => '</p>\n';
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
  rules.table_close = () => '</table></div>\n';
  parser.core.ruler.push('empty_headers', ({ tokens }) => demoteEmptyHeaders(tokens));
  return parser;
}

/** The index of the token that opens the first top-level block on or after a line, or else -1. */
function blockFrom(tokens: readonly Token[], line: number): number {
  return tokens.findIndex(({ level, map }) => level === 0 && map !== null && map[0] >= line);
}

export type MarkdownRenderer = (text: string, fold?: FoldSize) => SafeHtml;

/** Raw HTML in the text is shown as text. */
export function createMarkdown(highlight: CodeOptions['highlight']): MarkdownRenderer {
  const parser = createParser(highlight);
  const render = (tokens: Token[]): SafeHtml =>
    trusted(parser.renderer.render(tokens, parser.options, {}));
  return (source, fold = REPLY_FOLD) => {
    const text = stripAnsi(source);
    if (TOO_DEEP.test(text)) return renderCode(text, { fold, wraps: true });
    const lines = text.split(/\r\n?|\n/);
    const tokens = parseKeepingCells(parser, lines);
    if (lines.length <= fold.limit) return render(tokens);

    // The middle is folded between blocks, so that no list or table is cut in two.
    const start = blockFrom(tokens, fold.head);
    const tailStart = blockFrom(tokens, lines.length - fold.tail);
    const end = tailStart < 0 ? tokens.length : tailStart;
    if (start <= 0 || start >= end) return render(tokens);
    const startLine = tokens[start]?.map?.[0];
    const endLine = tokens[end]?.map?.[0];
    const hiddenText = lines.slice(startLine, endLine).join('\n');
    return joinHtml(
      render(tokens.slice(0, start)),
      moreLines(hiddenText, render(tokens.slice(start, end))),
      render(tokens.slice(end)),
    );
  };
}
