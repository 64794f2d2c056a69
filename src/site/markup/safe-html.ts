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

/** Printable Latin-1 that needs no escaping, as most short texts are. */
const PLAIN = /^[ -%'-;=?-~\t\n\xa0-\xff]*$/;

/** Text for an element's content, without control characters, and with each redaction mark as a chip. */
export function renderText(text: string): SafeHtml {
  if (PLAIN.test(text)) return trusted(text);
  const escaped = stripAnsi(text).replace(/[&<>]/g, entity);
  if (!escaped.includes('⟦')) return trusted(escaped);
  return trusted(escaped.replace(REDACTION_MARKS, '<span class="redacted">redacted: $1</span>'));
}

type Piece = SafeHtml | number | false | undefined | readonly SafeHtml[];

/** Joins markup. A plain string is a type error here: pass it through `renderText` or `escapeHtml` first. */
export function html(template: TemplateStringsArray, ...pieces: readonly Piece[]): SafeHtml {
  let markup = template[0] ?? '';
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index];
    if (typeof piece === 'object') markup += piece.join('');
    else if (piece !== false && piece !== undefined) markup += String(piece);
    markup += template[index + 1] ?? '';
  }
  return trusted(markup);
}
