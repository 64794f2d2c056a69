import type { Match } from '../../search/query.ts';
import { element } from './dom.ts';

const LEAD_LENGTH = 60;
const EXCERPT_LENGTH = 240;

/** A little before a match, and at the start of a word if there is one. */
function excerptStart(text: string, matchStart: number): number {
  const earliest = matchStart - LEAD_LENGTH;
  if (earliest <= 0) return 0;
  const space = text.indexOf(' ', earliest);
  return space >= 0 && space < matchStart ? space + 1 : earliest;
}

/** The text around the first of some matches, with the matches in it marked. */
export function excerpt(text: string, matches: readonly Match[]): HTMLElement {
  const from = excerptStart(text, matches[0]?.start ?? 0);
  const to = from + EXCERPT_LENGTH;
  const node = element('span');
  if (from > 0) node.append('… ');

  let position = from;
  for (const { start, end } of matches.filter((match) => match.start < to)) {
    node.append(text.slice(position, start));
    node.append(element('mark', {}, text.slice(start, end)));
    position = end;
  }
  node.append(text.slice(position, to));
  if (to < text.length) node.append(' …');
  return node;
}
