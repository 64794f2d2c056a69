import type { $brand } from 'zod';
import { stripAnsi } from '../../base/ansi.ts';
import { REDACTION_MARKS } from '../../redact/mark.ts';

/** HTML in which all text from a transcript has been escaped. */
export type SafeHtml = string & $brand<'SafeHtml'>;

const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
]);

function entity(character: string): string {
  return ENTITIES.get(character) ?? character;
}

/** For the renderers in this folder, whose libraries escape what they are given. */
export function trusted(markup: string): SafeHtml {
  return markup as SafeHtml;
}

/** Text for an element's content, or for an attribute in double quotes. */
export function escapeHtml(text: string): SafeHtml {
  return trusted(text.replace(/[&<>"]/g, entity));
}

/** Text for an element's content. Control characters go, and each redaction mark becomes a chip. */
export function renderText(text: string): SafeHtml {
  const escaped = stripAnsi(text).replace(/[&<>]/g, entity);
  return trusted(escaped.replace(REDACTION_MARKS, '<span class="redacted">redacted: $1</span>'));
}

/** `false` and `undefined` add nothing, so a piece can be written as `isShown && piece`. */
type Piece = SafeHtml | number | false | undefined | readonly SafeHtml[];

function markupOf(piece: Piece): string {
  if (piece === false || piece === undefined) return '';
  return typeof piece === 'object' ? piece.join('') : String(piece);
}

/**
 * Fills a template with markup. A plain string is a type error here: pass it through `renderText`
 * or `escapeHtml` first.
 */
export function html(template: TemplateStringsArray, ...pieces: readonly Piece[]): SafeHtml {
  let markup = '';
  template.forEach((literal, index) => {
    markup += literal + markupOf(pieces[index]);
  });
  return trusted(markup);
}

/** Puts pieces side by side, with no white space between them. */
export function joinHtml(...pieces: readonly Piece[]): SafeHtml {
  return trusted(pieces.map(markupOf).join(''));
}
