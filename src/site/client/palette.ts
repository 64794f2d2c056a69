import fuzzysort from 'fuzzysort';
import { projectUrl, sessionUrl } from '../../session/site-urls.ts';
import { typingPause } from './events.ts';
import { type Choice, type Offer, openPicker } from './picker.ts';
import { assetUrl, loadScript, loadSessionList, siteUrl } from './site-data.ts';
import { localTime } from './times.ts';

const PAGES = [
  'Sessions',
  'Reports',
  'Failures',
  'Corrections',
  'Advice',
  'Files',
  'Usage',
  'Config',
  'Notes',
  'Guide',
];
const MAX_SHOWN = 30;
/** The hits of the search come below the names, and must be in view. */
const MAX_NAMES = 6;
const SHORTEST_ID_PREFIX = 4;

/** The search page's search, from a bundle that is loaded once something is typed. */
export type PaletteSearch = (query: string, signal: AbortSignal) => Promise<Offer>;

/** Somewhere to jump to. Only a session has an id. */
type Place = Choice & { label: string; id?: string };

async function loadPlaces(): Promise<Place[]> {
  const { sessions, projects } = await loadSessionList();
  const projectNames = new Map(projects.map(({ slug, name }) => [slug, name]));
  const sessionPlaces = sessions.map(({ id, title, project, ended }) => ({
    id,
    label: title,
    note: [projectNames.get(project), ended && localTime(ended, 'day')].filter(Boolean).join(' · '),
    href: siteUrl(sessionUrl(id)),
  }));
  const projectPlaces = projects.map(({ slug, name }) => ({
    label: name,
    note: 'Project',
    href: siteUrl(projectUrl(slug)),
  }));
  const pagePlaces = PAGES.map((name) => ({
    label: name,
    note: 'Page',
    href: siteUrl(`${name.toLowerCase()}.html`),
  }));
  return [...sessionPlaces, ...projectPlaces, ...pagePlaces];
}

function choicesFor(query: string, places: readonly Place[]): Choice[] {
  if (query === '') return places.slice(0, MAX_SHOWN);
  const mayBeId = query.length >= SHORTEST_ID_PREFIX;
  const byId = mayBeId ? places.filter(({ id }) => id?.startsWith(query)) : [];
  const byName = fuzzysort
    .go(query, places, { key: 'label', limit: MAX_NAMES, threshold: 0.3 })
    .map(({ obj }) => obj);
  const fullText = {
    label: `Search everything for “${query}”`,
    note: 'Full text',
    href: siteUrl(`search.html?q=${encodeURIComponent(query)}`),
  };
  // Full-text search comes right after the best name, or first when no name fits.
  return [...byId.slice(0, MAX_SHOWN), ...byName.slice(0, 1), fullText, ...byName.slice(1)];
}

async function textHits(query: string, signal: AbortSignal): Promise<Offer> {
  await typingPause();
  if (query === '' || signal.aborted) return { choices: [] };
  try {
    const search = await loadScript<PaletteSearch>(assetUrl('palette-search.js'));
    return await search(query, signal);
  } catch {
    // The names can still be chosen, and the search page explains an index that does not load.
    return { choices: [] };
  }
}

export function openPalette(): void {
  const loading = loadPlaces();
  openPicker('Search, or jump to a session, project or page', async (query, signal) => ({
    choices: choicesFor(query, await loading),
    later: textHits(query, signal),
  }));
}
