import markdownIt from 'markdown-it';
import { stripAnsi } from '../base/ansi.ts';

const parser = markdownIt({ html: false });
parser.core.ruler.disable('inline');

const MAY_BE_MARKUP = /(`+)[^`\n]*?\1(?!`)|\\.|<(?=[A-Za-z/!?])|!(?=\[)/g;

/** One line that stays text in Markdown. */
export function inlineText(text: string): string {
  return stripAnsi(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~]/g, '\\$&');
}

/** A fence that is longer than any run of backticks inside it. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${stripAnsi(text).replace(/\n$/, '')}\n${fence}`;
}

/** A message's own Markdown, made unable to open an HTML element, load an image or leave a fence open after it. */
export function containedMarkdown(source: string): string {
  const text = stripAnsi(source).replace(/\r\n?/g, '\n');
  if (!/<|!\[|```|~~~/.test(text)) return text;
  const lines = text.split('\n');
  const isCode = new Array<boolean>(lines.length).fill(false);
  let closing = '';
  for (const { type, map, markup, level } of parser.parse(text, {})) {
    if ((type !== 'fence' && type !== 'code_block') || !map) continue;
    isCode.fill(true, ...map);
    const last = lines[map[1] - 1]?.trim() ?? '';
    const isClosed = map[1] - map[0] > 1 && last.startsWith(markup) && /^(?:`+|~+)$/.test(last);
    if (type === 'fence' && level === 0 && !isClosed) closing = `\n${markup}`;
  }
  const escape = (line: string): string =>
    line.replace(MAY_BE_MARKUP, (found) => (found.length === 1 ? `\\${found}` : found));
  return lines.map((line, index) => (isCode[index] ? line : escape(line))).join('\n') + closing;
}
