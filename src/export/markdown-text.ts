import markdownIt from 'markdown-it';
import { stripAnsi } from '../base/ansi.ts';

const parser = markdownIt({ html: false });
parser.core.ruler.disable('inline');

/**
 * The "<" of a tag or the "!" of an image. Code spans and escaped characters are matched too, but
 * only so that they are passed over.
 */
const MAY_BE_MARKUP = /(`+)[^`\n]*?\1(?!`)|\\.|<(?=[A-Za-z/!?])|!(?=\[)/g;
/** Most messages have none of these. Not parsing those saves a few percent of an export. */
const TAG_IMAGE_OR_FENCE = /<|!\[|```|~~~/;

/** One line that stays text in Markdown. */
export function inlineText(text: string): string {
  return stripAnsi(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~]/g, '\\$&');
}

/** A fence that is longer than any run of backticks inside it. */
export function fenced(text: string, language = ''): string {
  const runs = text.match(/`{3,}/g) ?? [];
  const longest = runs.reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const code = stripAnsi(text).replace(/\n$/, '');
  return `${fence}${language}\n${code}\n${fence}`;
}

function escapeMarkup(line: string): string {
  return line.replace(MAY_BE_MARKUP, (found) => (found.length === 1 ? `\\${found}` : found));
}

/** Whether the lines of a fenced block end with a fence that closes the `marks` that opened it. */
function isClosed(block: readonly string[], marks: string): boolean {
  const last = block.at(-1)?.trim() ?? '';
  return block.length > 1 && last.startsWith(marks) && /^(?:`+|~+)$/.test(last);
}

/**
 * A message's own Markdown, changed so that it cannot open an HTML element, load an image, or leave
 * a fence open over the messages that follow.
 */
export function containedMarkdown(source: string): string {
  const text = stripAnsi(source).replace(/\r\n?/g, '\n');
  if (!TAG_IMAGE_OR_FENCE.test(text)) return text;

  const lines = text.split('\n');
  const isCode = new Array<boolean>(lines.length).fill(false);
  let missingFence = '';
  for (const { type, map, markup, level } of parser.parse(text, {})) {
    if ((type !== 'fence' && type !== 'code_block') || !map) continue;
    const [start, end] = map;
    isCode.fill(true, start, end);
    // A fence inside a list or a quotation ends with it.
    const isOuterFence = type === 'fence' && level === 0;
    if (isOuterFence && !isClosed(lines.slice(start, end), markup)) missingFence = `\n${markup}`;
  }
  const escaped = lines.map((line, index) => (isCode[index] ? line : escapeMarkup(line)));
  return escaped.join('\n') + missingFence;
}
