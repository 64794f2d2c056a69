import { previewOf } from '../base/without-markdown.ts';
import type { Item } from '../model/session.ts';
import { gistOf, proseOf, startOf } from './session-result.ts';

const OUTCOME_LENGTH = 200;
/** Openings that say nothing of the work. */
const CHEER = /^(?:perfect|great|excellent|good (?:catch|point|question)|you're \w* ?right)[!.]\s/i;
/** Such as "Here's a summary of the changes:", at the end of a line. */
const LEAD_IN = /(?<=^|[.!] )Here(?:'s| is| are) [^.:\n]{1,60}[.:]$/gm;
/** The end of a list's item that has no full stop, when another item follows. */
const ITEM_END = /(?<=[^\s.:;,!?*])\n+(?=[ \t]*(?:[-*+]|\d+\.) )/g;
/** A full stop after a figure alone is that of a numbered list. */
const WHOLE_SENTENCES = /^.{50,}(?<! \d)[.!?](?= )/;

/** Where a heading, a table or a block of code begins. What follows it is another thought. */
const NEW_PART = /\n(?=```|\||#{1,6} )/g;
const LEAST_OPENING = 40;

/** The prose of an answer, up to the first break that has enough before it. */
function openingOf(text: string): string {
  const proseUpTo = (end?: number): string =>
    proseOf(text.slice(0, end)).trimStart().replace(CHEER, '').replace(LEAD_IN, '');
  for (const { index } of text.matchAll(NEW_PART)) {
    const prose = proseUpTo(index);
    if (prose.trim().length >= LEAST_OPENING) return prose;
  }
  return proseUpTo();
}

/** The start of an answer as a report gives it: one line, in whole sentences where they fit. */
export function outcomeOf(reply: Item | undefined): string {
  const prose = openingOf(startOf(reply));
  const start = previewOf(prose.replace(ITEM_END, ';\n'), OUTCOME_LENGTH) || gistOf(reply);
  // A last colon led to code or a table, which is left out.
  if (!start.endsWith('…')) return start.replace(/:$/, '…');
  return WHOLE_SENTENCES.exec(start)?.[0] ?? start.replace(/(?<=.{80}) [^ ⟧]*…$/, '…');
}
