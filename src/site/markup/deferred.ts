import type { Part } from '../../model/parts.ts';
import { createMarkdown } from './markdown.ts';
import { renderPart } from './parts.ts';
import type { SafeHtml } from './safe-html.ts';

/** What a side script holds: bulky parts, which the browser renders when they are opened. */
export interface DeferredParts {
  parts: Part[];
}

export type DeferredRenderer = (part: Part) => SafeHtml;

export function createDeferredRenderer(): DeferredRenderer {
  // Media have no text, so they are never bulky.
  const options = { markdown: createMarkdown(undefined), mediaUrl: () => '' };
  return (part) => renderPart(part, options);
}
