import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';
import { stripAnsi } from '../../base/ansi.ts';
import { type CodeOptions, renderCode } from './code.ts';
import { type FoldSize, moreLines, OUTPUT_FOLD, REPLY_FOLD } from './fold.ts';
import { isWebUrl, renderLink } from './links.ts';
import { escapeHtml, html, renderText, type SafeHtml, trusted } from './safe-html.ts';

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
    return renderLink(source, renderText(`[Image: ${image.content || source.slice(0, 200)}]`));
  };
  const openLinks: string[] = [];
  rules.link_open = (tokens, index) => {
    const url = String(tokenAt(tokens, index).attrGet('href'));
    openLinks.push(url);
    return isWebUrl(url)
      ? html`<a href="${escapeHtml(url)}" rel="noreferrer nofollow"></a>`
      : html`<span class="ref" title="${escapeHtml(url)}"></span>`;
  };
  rules.link_close = () => (isWebUrl(openLinks.pop()) ? '</a>' : '</span>');
  return parser;
}

function createParser(highlight: CodeOptions['highlight']): MarkdownIt {
  // A link definition would vanish from the page, so it stays text.
  const parser = useSafeInlines(
    markdownIt({ html: false, linkify: true, breaks: true }).disable('reference'),
  );
  const { rules } = parser.renderer;
  rules.fence = rules.code_block = (tokens, index) => {
    const { content, info } = tokenAt(tokens, index);
    const [language, ...words] = info.trim().split(/\s+/);
    const caption = words.length > 0 && html`<p class="label">${renderText(info)}</p>`;
    return html`${caption}${renderCode(content.replace(/\n$/, ''), { language, highlight, fold: { ...OUTPUT_FOLD, limit: 80 } })}`;
  };
  // A message's headings are no part of the page's own outline.
  rules.heading_open = (tokens, index) => `<p class="${tokenAt(tokens, index).tag}">`;
  rules.heading_close = () => '</p>\n';
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
  rules.table_close = () => '</table></div>\n';
  parser.core.ruler.push('empty_headers', ({ tokens }) => {
    tokens.forEach((token, index) => {
      if (token.type === 'th_open' && tokenAt(tokens, index + 1).content === '')
        token.tag = tokenAt(tokens, index + 2).tag = 'td';
    });
  });
  return parser;
}

function cellCount(row: string): number {
  return row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/).length;
}

/** A row with more cells than its header, as a pipe in a code span gives, would lose the extra ones. */
function losesCells(tokens: readonly Token[], lines: readonly string[]): boolean {
  return tokens.some(({ type, map }) => {
    const [header = '', ...rows] = type === 'table_open' && map ? lines.slice(...map) : [];
    return rows.some((row) => cellCount(row) > cellCount(header));
  });
}

function parse(parser: MarkdownIt, lines: readonly string[]): Token[] {
  const tokens = parser.parse(lines.join('\n'), {});
  if (!losesCells(tokens, lines)) return tokens;
  const escaped = [...lines];
  for (const [from, to] of tokens.flatMap(({ type, map }) =>
    type === 'table_open' && map ? [map] : [],
  )) {
    for (let n = from; n < to; n++)
      escaped[n] = (lines[n] ?? '').replace(/`[^`]*`/g, (span) =>
        span.replace(/(?<!\\)\|/g, '\\|'),
      );
  }
  const mended = parser.parse(escaped.join('\n'), {});
  if (!losesCells(mended, escaped)) return mended;
  const plain = parser.disable('table').parse(lines.join('\n'), {});
  parser.enable('table');
  return plain;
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
    const tokens = parse(parser, lines);
    if (lines.length <= fold.limit) return render(tokens);
    const blockFrom = (line: number): number =>
      tokens.findIndex(({ level, map }) => level === 0 && map !== null && map[0] >= line);
    const [from, to] = [blockFrom(fold.head), blockFrom(lines.length - fold.tail)];
    const end = to < 0 ? tokens.length : to;
    if (from <= 0 || from >= end) return render(tokens);
    const hidden = lines.slice(tokens[from]?.map?.[0], tokens[end]?.map?.[0]).join('\n');
    return html`${render(tokens.slice(0, from))}${moreLines(hidden, render(tokens.slice(from, end)))}${render(tokens.slice(end))}`;
  };
}
