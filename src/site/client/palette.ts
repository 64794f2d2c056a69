import fuzzysort from 'fuzzysort';
import { projectUrl, sessionUrl } from '../../session/site-urls.ts';
import { type Choice, openPicker } from './picker.ts';
import { loadSessionList, siteUrl } from './site-data.ts';

const PAGES = ['Sessions', 'Failures', 'Corrections', 'Files', 'Usage', 'Config', 'Notes', 'Guide'];
const SHOWN = 30;

type Place = Choice & { label: string; id?: string };

async function places(): Promise<Place[]> {
  const { sessions, projects } = await loadSessionList();
  const names = new Map(projects.map(({ slug, name }) => [slug, name]));
  return [
    ...sessions.map(({ id, title, project }) => ({
      id,
      label: title,
      note: names.get(project) ?? '',
      href: siteUrl(sessionUrl(id)),
    })),
    ...projects.map(({ slug, name }) => ({
      label: name,
      note: 'Project',
      href: siteUrl(projectUrl(slug)),
    })),
    ...PAGES.map((name) => ({
      label: name,
      note: 'Page',
      href: siteUrl(`${name.toLowerCase()}.html`),
    })),
  ];
}

export function openPalette(): void {
  const loading = places();
  openPicker('Search, or jump to a session, project or page', async (query) => {
    const all = await loading;
    if (query === '') return { choices: all.slice(0, SHOWN) };
    const byId = query.length > 3 ? all.filter(({ id }) => id?.startsWith(query)) : [];
    const byName = fuzzysort
      .go(query, all, { key: 'label', limit: SHOWN, threshold: 0.3 })
      .map(({ obj }) => obj);
    const search = {
      label: `Search everything for “${query}”`,
      note: 'Full text',
      href: siteUrl(`search.html?q=${encodeURIComponent(query)}`),
    };
    // Full-text search is the first choice unless a name fits, and always one step up from it.
    return {
      choices: [...byId.slice(0, SHOWN), ...byName.slice(0, 1), search, ...byName.slice(1)],
    };
  });
}
