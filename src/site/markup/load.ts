import { type Highlighter, loadHighlighter, type Remember } from './highlighter.ts';
import { createMarkdown, type MarkdownRenderer } from './markdown.ts';
import { createPromptRenderer } from './prompt.ts';
import type { SafeHtml } from './safe-html.ts';

export interface Markup {
  highlight: Highlighter;
  /** For what is seen at once. Its code is highlighted now. */
  markdown: MarkdownRenderer;
  /** For what is folded away. Its code is highlighted in the browser, when it is opened. */
  foldedMarkdown: MarkdownRenderer;
  prompt: (text: string) => SafeHtml;
}

export async function loadMarkup(remember: Remember): Promise<Markup> {
  const highlight = await loadHighlighter(remember);
  return {
    highlight,
    markdown: createMarkdown(highlight),
    foldedMarkdown: createMarkdown(undefined),
    prompt: createPromptRenderer(highlight),
  };
}
