import type { Match } from '../../search/query.ts';
import { element } from './dom.ts';

const BEFORE = 60;
const LENGTH = 240;

/** The text around the first of some matches, with those in it marked. */
export function excerpt(text: string, matches: readonly Match[]): HTMLElement {
  const first = matches[0]?.start ?? 0;
  const space = text.indexOf(' ', first - BEFORE);
  const from = first <= BEFORE ? 0 : space >= 0 && space < first ? space + 1 : first - BEFORE;
  const to = from + LENGTH;
  const node = element('span', {}, from > 0 && '… ');
  let at = from;
  for (const { start, end } of matches.filter((match) => match.start < to)) {
    node.append(text.slice(at, start), element('mark', {}, text.slice(start, end)));
    at = end;
  }
  node.append(text.slice(at, Math.max(at, to)), to < text.length ? ' …' : '');
  return node;
}
