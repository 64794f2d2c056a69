import { plural } from '../../../base/format.ts';
import { caveatsOf } from '../../../search/ranking/caveats.ts';
import type { FoundTurn } from '../../../search/search-archive.ts';
import type { Browser } from '../browser.ts';
import { describeFilter } from '../filter-fields.ts';
import { destinationOf, documentPage, hitList, type Hits } from '../hits.ts';
import { type Actions, command, type Run } from './command.ts';

const HITS_AT_ONCE = 50;
const NO_SEARCH = 'Nothing has been searched for. Press S.';

function askWhatToFind(browser: Browser): void {
  browser.field = {
    label: `Search ${browser.focus.toLowerCase()}`,
    text: '',
    onChange: (text) => browser.find(text),
    onDone: () => undefined,
    onCancel: () => browser.find(''),
  };
}

function findAgain(where: 'next' | 'previous'): Run {
  return ({ conversation }) => (conversation?.find(where) ? undefined : 'Not found.');
}

/** Adds the next hits to the list, and says how the search differed from what was typed. */
async function findMore(hits: Hits, actions: Actions): Promise<string> {
  hits.isSearching = true;
  try {
    const result = await actions.search(hits.query, hits.list.rows.length + HITS_AT_ONCE);
    hits.list.fill(result.hits);
    hits.hasMore = result.hasMore;
    return caveatsOf(result).join(' ');
  } finally {
    hits.isSearching = false;
  }
}

/** A note is shown whole. Of a config file, or a prompt whose session is gone, the excerpt is. */
async function openDocument(browser: Browser, hit: FoundTurn, actions: Actions): Promise<void> {
  const markdown =
    hit.note === undefined
      ? `${hit.excerpt}\n\nThe site has all of it, at \`${hit.url}\``
      : await actions.readNote(hit.note);
  const back = (): string => showHits(browser, actions);
  browser.overlay = {
    title: () => hit.title,
    content: documentPage(hit, markdown, browser.display),
    choices: [
      { title: 'back to the hits', keys: ['H'], run: back },
      { title: 'next hit', keys: [']'], run: () => stepThroughHits(1)(browser, actions) },
      { title: 'previous hit', keys: ['['], run: () => stepThroughHits(-1)(browser, actions) },
    ],
  };
}

function openHit(browser: Browser, { list }: Hits, actions: Actions): unknown {
  const hit = list.current;
  if (!hit) return 'Nothing found.';
  const destination = destinationOf(hit);
  if (!destination) return openDocument(browser, hit, actions);
  return browser.goTo(destination) ? '' : 'The filters now hide that session.';
}

function titleOf({ query, list, hasMore, isSearching }: Hits, { filter }: Browser): string {
  if (isSearching) return `Searching for “${query}”…`;
  const count = plural(list.rows.length, 'hit');
  return `${hasMore ? 'The best ' : ''}${count} for “${query}” ${describeFilter(filter)}`;
}

function showHits(browser: Browser, actions: Actions): string {
  const { hits } = browser;
  if (!hits) return NO_SEARCH;
  const more = (): unknown => (hits.hasMore ? findMore(hits, actions) : 'There are no more.');
  browser.overlay = {
    title: () => titleOf(hits, browser),
    content: hits.list,
    choices: [
      { title: 'open', keys: ['Enter'], run: () => openHit(browser, hits, actions) },
      { title: 'new search', keys: ['S', '/'], run: () => askForQuery(browser, actions) },
      { title: 'more hits', keys: ['m'], run: more },
    ],
  };
  return '';
}

function askForQuery(browser: Browser, actions: Actions): void {
  const onDone = (text: string): unknown => {
    const query = text.trim();
    if (query === '') return undefined;
    const list = hitList((time) => browser.dayOf(time));
    browser.hits = { query, list, isSearching: false, hasMore: false };
    showHits(browser, actions);
    return findMore(browser.hits, actions);
  };
  browser.field = { label: 'Search all sessions', text: '', onDone };
}

function stepThroughHits(step: 1 | -1): Run {
  return (browser, actions) => {
    const { hits } = browser;
    if (!hits) return NO_SEARCH;
    const before = hits.list.current;
    hits.list.move(step);
    if (hits.list.current !== before) return openHit(browser, hits, actions);
    return step > 0 && hits.hasMore ? 'Press H and then m for more hits.' : 'No further hit.';
  };
}

export const SEARCHING = [
  command('Search all sessions', ['S', 'Ctrl+K'], askForQuery),
  command('Back to the hits', ['H'], showHits),
  command('Next hit', [']'], stepThroughHits(1)),
  command('Previous hit', ['['], stepThroughHits(-1)),
  command('Search this panel', ['/'], askWhatToFind),
  command('Next match', ['n'], findAgain('next')),
  command('Previous match', ['N'], findAgain('previous')),
  command('Clear the search', ['Escape'], (browser) => browser.find('')),
];
