import { groupBy, unique } from '../../base/collections.ts';
import { escapeRegExp } from '../../base/text.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { placedItems } from '../../session/display/open-session.ts';
import { passageOf } from '../../session/display/passages.ts';
import { sessionFolder } from '../../session/site-urls.ts';
import type { Doubt } from '../audit.ts';
import { type Excerpt, excerptOf } from '../excerpt.ts';
import type { Leak } from '../last-scan.ts';
import { namesCutShort } from '../outside-paths.ts';
import { IMAGE, SUSPECTS } from '../suspects.ts';
import { type Remedy, removalOf, wholeValuePattern } from './remedies.ts';

export interface Occurrence {
  excerpt: Excerpt;
  /** From the site's root. */
  place: string;
  /** What to call the place, if it is no message. */
  source?: string;
  /** The match as its page shows it, if that differs. */
  rendered?: string;
}

/** One value to decide on. */
export interface Question {
  /** Empty for images. */
  value: string;
  label?: string;
  occurrences: Occurrence[];
  remedies: Remedy[];
}

export interface Section {
  kind: string;
  title: string;
  advice: string;
  questions: Question[];
}

/** Only so much of a value is sought with markup in it, since a regular expression has a limit. */
const MAX_LOOSE_LENGTH = 1000;
/** What Markdown takes out of a text as it renders it. */
const MARKUP = '[\\\\*_~`]{0,4}';

/** The sections for what was kept, with each value once, and the most frequent first. */
export function doubtSections(doubts: readonly Doubt[], leaks: readonly Leak[]): Section[] {
  const leaked = new Set(leaks.map(({ excerpt }) => excerpt.match));
  const others = doubts.filter(({ value }) => !leaked.has(value));
  // A value of two kinds is listed under the more alarming.
  const byValue = groupBy(others, ({ value }) => value);
  const allValues = [...byValue.keys()].join('\n');
  return SUSPECTS.flatMap(({ kind, title, advice, patternFor }) => {
    const questions: Question[] = [];
    for (const [value, all] of byValue) {
      const occurrences = all.filter((doubt) => doubt.kind === kind);
      if (occurrences.length === 0) continue;
      byValue.delete(value);
      // A word is removed from inside other values too, which may be ones to keep.
      const isInAnother = allValues.indexOf(value) !== allValues.lastIndexOf(value);
      const removal = removalOf(value, patternFor ?? (isInAnother ? wholeValuePattern : undefined));
      const matches = unique(occurrences.map(({ excerpt }) => excerpt.match));
      const longer = kind === 'outside-path' ? namesCutShort(value, matches) : [];
      const removals = [removal, ...longer.map((name) => removalOf(name, patternFor))];
      const remedies: Remedy[] = [...removals, { list: 'allow', entry: value }];
      questions.push(
        value === IMAGE
          ? { value: '', occurrences, remedies: [] }
          : { value, occurrences, remedies },
      );
    }
    questions.sort((a, b) => b.occurrences.length - a.occurrences.length);
    return questions.length > 0 ? { kind, title, advice, questions } : [];
  });
}

/** Finds a value as it was written: the `ghp_a` on a page may be `ghp\_a` in the session. */
function spellingsOf(value: string): RegExp {
  if (value.length > MAX_LOOSE_LENGTH) return new RegExp(escapeRegExp(value), 'g');
  return new RegExp(Array.from(value, escapeRegExp).join(MARKUP), 'g');
}

/** The messages that some leaks of one value came from. */
function sourcesOf(value: string, leaks: readonly Leak[], catalog: Catalog): Occurrence[] {
  const pattern = spellingsOf(value);
  return catalog.sessions
    .filter(({ id }) => leaks.some(({ path }) => path.startsWith(sessionFolder(id))))
    .flatMap(({ id }) => {
      const { session, viewOf, urlOf } = catalog.open(id);
      return placedItems(session.threads).flatMap(({ item }) => {
        const text = passageOf(item, viewOf);
        return [...text.matchAll(pattern)].map(({ 0: match, index }) => ({
          excerpt: excerptOf(text, { start: index, end: index + match.length }),
          place: urlOf(item),
          rendered: value,
        }));
      });
    });
}

/** The section for what the last scan found, if anything. */
export function leakSections(leaks: readonly Leak[], catalog: Catalog): Section[] {
  const byValue = groupBy(leaks, ({ excerpt }) => excerpt.match);
  const questions = [...byValue].map(([value, own]): Question => {
    const sources = sourcesOf(value, own, catalog);
    // What is in a note or a title has no message to point to.
    const inFiles = own.map(({ excerpt, path }) => ({ excerpt, place: path }));
    const occurrences = sources.length > 0 ? sources : inFiles;
    const spellings = unique(occurrences.map(({ excerpt }) => excerpt.match));
    const removals = spellings.map((spelling) => removalOf(spelling));
    const remedies: Remedy[] = [...removals, { list: 'allow', entry: value }];
    return { value, label: own[0]?.kind, occurrences, remedies };
  });
  if (questions.length === 0) return [];
  const advice = 'These look like secrets. Remove or allow each, or leave its session out.';
  return [{ kind: 'last-scan', title: 'Found by the last scan', advice, questions }];
}
