import { plural } from '../../../base/format.ts';
import type { Match } from '../../../search/query.ts';
import { excerpt } from '../excerpt.ts';
import { type Offer, openPicker } from '../picker.ts';
import { literalMatches, revealTarget } from '../reveal.ts';
import { ownFileName } from '../site-data.ts';
import { type ItemText, type PageText, readSessionText } from './text.ts';

const MAX_SHOWN = 100;

interface Hit {
  file: string;
  item: ItemText;
  matches: Match[];
}

function findHits(pages: readonly PageText[], query: string): Hit[] {
  const hits: Hit[] = [];
  for (const { file, items = [] } of pages) {
    for (const item of items) {
      const matches = literalMatches(item.text, query);
      if (matches.length > 0) hits.push({ file, item, matches });
    }
  }
  return hits;
}

function offerHits(pages: readonly PageText[], query: string): Offer {
  if (query === '') return { choices: [] };
  const hits = findHits(pages, query);
  const choices = hits.slice(0, MAX_SHOWN).map(({ file, item, matches }) => ({
    label: excerpt(item.text, matches),
    note: item.label,
    href: `${file}?find=${encodeURIComponent(query)}#${item.anchor}`,
  }));

  let status = `Found in ${plural(hits.length, 'step')}.`;
  const unread = pages.filter(({ items }) => !items);
  if (unread.length > 0) status += ` ${plural(unread.length, 'page')} could not be read.`;
  return { choices, status };
}

/** Goes to a hit on this page without loading the page again. False for a hit on another. */
function followInPage(href: string): boolean {
  if (!href.startsWith(`${ownFileName()}?`)) return false;
  history.pushState(null, '', href);
  void revealTarget();
  return true;
}

/** Gives the function that opens the finder. The session's text is read on its first use. */
export function sessionFinder(): () => void {
  let pages: Promise<PageText[]> | undefined;
  const offer = async (query: string): Promise<Offer> => {
    pages ??= readSessionText();
    return offerHits(await pages, query);
  };
  return () => openPicker('Find in this session', offer, followInPage);
}
