import markdownIt from 'markdown-it';
import { stripAnsi } from '../../base/ansi.ts';
import { splitFences } from '../../session/display/code-blocks.ts';
import { type CodeOptions, renderCode } from './code.ts';
import { folded, PROMPT_FOLD } from './fold.ts';
import { useSafeInlines } from './markdown.ts';
import { html, type SafeHtml, trusted } from './safe-html.ts';

/** People paste logs and code into prompts, which Markdown would mangle. Only code and addresses are marked up. */
export function createPromptRenderer(
  highlight: CodeOptions['highlight'],
): (text: string) => SafeHtml {
  const parser = useSafeInlines(
    markdownIt('zero', { linkify: true }).enable(['backticks', 'linkify']),
  );
  // A code span may not cross lines, or a stray backtick in a log would join them.
  const inline = (text: string): SafeHtml =>
    trusted(
      text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => parser.renderInline(line))
        .join('\n'),
    );

  return (source) =>
    html`${splitFences(stripAnsi(source).replace(/\r\n?/g, '\n')).map((segment) => {
      if (segment.kind === 'code')
        return renderCode(segment.text, {
          language: segment.language,
          highlight,
          fold: PROMPT_FOLD,
        });
      const text = segment.text.replace(/^\n+/, '').trimEnd();
      return folded(
        text,
        PROMPT_FOLD,
        true,
        (start, end) => html`<p class="typed">${inline(text.slice(start, end))}\n</p>`,
      );
    })}`;
}
