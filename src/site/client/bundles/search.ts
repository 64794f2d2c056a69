import { errorMessage } from '../../../base/errors.ts';
import { plural } from '../../../base/format.ts';
import { SEARCH_MANIFEST, type SearchManifest } from '../../../search/index-format.ts';
import { queryWords } from '../../../search/index-words.ts';
import { parseQuery } from '../../../search/query.ts';
import { COMMITS_FILE, type ListedCommit } from '../../browser-data/session-list.ts';
import { element, required } from '../dom.ts';
import { type Filters, openSearch, type Search } from '../search/engine.ts';
import { resultList } from '../search/results.ts';
import { fillSessionSelects } from '../session-filters.ts';
import { loadScript, loadSessionList, siteUrl } from '../site-data.ts';
import { bindFormToUrl, fillSelect } from '../url-form.ts';

const PAGE_SIZE = 30;
const TYPING_PAUSE_MS = 120;

const form = required('#search', HTMLFormElement);
const results = required('#results', HTMLElement);
const status = required('#status', HTMLElement);
const moreButton = required('#more', HTMLButtonElement);

function filtersOf(values: URLSearchParams, { days }: SearchManifest): Filters {
  const filters: Filters = {};
  for (const facet of ['project', 'role', 'tool', 'model', 'branch', 'failed'] as const) {
    const value = values.get(facet);
    if (value) filters[facet] = value;
  }
  const [since, until] = [values.get('since'), values.get('until')];
  // An empty list would be no filter at all.
  if (since ?? until)
    filters.day = {
      any: ['none', ...days.filter((day) => day >= (since ?? '') && day <= (until ?? '9'))],
    };
  return filters;
}

/** Transcripts hold short hashes, so a full one would never be found as a word. */
async function commitHits(query: string): Promise<HTMLElement[]> {
  if (!/^[0-9a-f]{7,40}$/.test(query)) return [];
  const commits = await loadScript<ListedCommit[]>(siteUrl(COMMITS_FILE));
  return commits
    .filter(({ hash }) => hash.startsWith(query) || query.startsWith(hash))
    .map(({ hash, subject, url }) =>
      element(
        'li',
        {},
        element(
          'a',
          { href: siteUrl(url) },
          element('b', {}, 'Commit'),
          element('span', {}, `${hash} ${subject}`),
        ),
      ),
    )
    .map((row) => element('section', { class: 'hit-group' }, element('ul', {}, row)));
}

async function start(): Promise<void> {
  const [manifest, list] = await Promise.all([
    loadScript<SearchManifest>(siteUrl(SEARCH_MANIFEST)),
    loadSessionList(),
  ]);
  fillSessionSelects(form, list, list.sessions);
  fillSelect(
    form,
    'tool',
    manifest.tools.map((tool) => [tool, tool]),
  );
  let engine: Promise<Search> | undefined;
  let latest = 0;

  const run = async (values: URLSearchParams): Promise<void> => {
    const turn = ++latest;
    const query = values.get('q')?.trim() ?? '';
    const terms = parseQuery(query);
    const hasWords = queryWords(terms).length > 0;
    status.textContent = hasWords ? 'Searching…' : query && 'Type at least one letter or digit.';
    moreButton.hidden = true;
    if (!hasWords) {
      results.replaceChildren();
      return;
    }
    if (turn > 1) await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    if (turn !== latest) return;

    const hits = (await (engine ??= openSearch(manifest)))(terms, filtersOf(values, manifest));
    const commits = await commitHits(query);
    const add = resultList(results, list, query, terms);
    let next = await hits.next();
    if (turn !== latest) return;
    results.replaceChildren(...commits);
    let count = commits.length;
    const showMore = async (): Promise<void> => {
      moreButton.hidden = true;
      for (
        const limit = count + PAGE_SIZE;
        !next.done && count < limit && turn === latest;
        next = await hits.next(), count++
      )
        add(next.value);
      if (turn !== latest) return;
      moreButton.hidden = next.done === true;
      const none = 'Nothing found. Try fewer words or filters.';
      status.textContent =
        count === 0 ? none : next.done ? plural(count, 'hit') : `The first ${plural(count, 'hit')}`;
    };
    moreButton.onclick = () => void showMore();
    await showMore();
  };
  bindFormToUrl(form, (values) => void run(values).catch(report));
  required('[name="q"]', HTMLInputElement, form).focus();
}

function report(error: unknown): void {
  status.textContent = `Search could not load (${errorMessage(error)}). Reload the page, or build the site again.`;
}

start().catch(report);
