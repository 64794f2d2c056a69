import { stemmer } from 'stemmer';
import { ensure } from '../../base/collections.ts';

/** Words that say nothing of an instruction's subject. */
const FILLERS = new Set(
  `a about actually again all also always an and any anything are as at avoid be but by can could
  do doing dont ever for from here i in is it its just let lets like make me my need never no
  nope not now of ok on one only or our please prefer remember should so stop sure that the them
  then there these they thing this those to us use using wait want way we with yet you
  your`.split(/\s+/),
);
const NEGATION = /\b(?:never|dont|not|avoid|stop|no need|no more)\b/;
/** What is turned down in "use pnpm, not npm". */
const ALTERNATIVE = /(?:,| and| but) (?:not|never) .*| (?:instead of|rather than) .*| instead\b/;
const LEAST_OVERLAP = 0.8;
/** It is enough when one text only adds to the other, as "use pnpm for installs" does. */
const LEAST_OVERLAP_IF_CONTAINED = 0.66;

/** The stems of a text's telling words. Those of a prohibition are marked, to keep them apart. */
export function termsOf(text: string): Set<string> {
  const plain = text.toLowerCase().replace(/['’]/g, '').replace(ALTERNATIVE, '');
  const mark = NEGATION.test(plain) ? '!' : '';
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLERS.has(word)).map((word) => mark + stemmer(word)));
}

interface Group<Value> {
  /** Those of its first member. */
  terms: Set<string>;
  members: Value[];
}

function isAlike(shared: number, firstSize: number, secondSize: number): boolean {
  const overlap = (2 * shared) / (firstSize + secondSize);
  const isContained = shared === Math.min(firstSize, secondSize);
  return overlap >= (isContained ? LEAST_OVERLAP_IF_CONTAINED : LEAST_OVERLAP);
}

/** Groups the values whose texts say nearly the same, keeping their order. */
export function groupAlike<Value>(
  values: readonly Value[],
  textOf: (value: Value) => string,
): Value[][] {
  const groups: Group<Value>[] = [];
  const byTerm = new Map<string, Group<Value>[]>();
  for (const value of values) {
    const terms = termsOf(textOf(value));
    const sharedCounts = new Map<Group<Value>, number>();
    for (const group of [...terms].flatMap((term) => byTerm.get(term) ?? [])) {
      sharedCounts.set(group, (sharedCounts.get(group) ?? 0) + 1);
    }
    const [alike] =
      [...sharedCounts].find(([group, count]) => isAlike(count, terms.size, group.terms.size)) ??
      [];
    if (alike) {
      alike.members.push(value);
      continue;
    }
    const group = { terms, members: [value] };
    groups.push(group);
    for (const term of terms) ensure(byTerm, term, () => []).push(group);
  }
  return groups.map(({ members }) => members);
}
