import { ensure } from '../../../base/collections.ts';
import type { SearchRecord } from '../../../search/index-format.ts';
import { findMatches, type Match, type Term } from '../../../search/query.ts';
import type { ListedSession, SessionList } from '../../browser-data/session-list.ts';
import { element } from '../dom.ts';
import { excerpt } from '../excerpt.ts';
import { siteUrl } from '../site-data.ts';

const ROLE_NAMES: Record<string, string> = {
  user: 'You',
  thinking: 'Thinking',
  event: 'Event',
  note: 'Note',
};

/** The matches where most of the terms stand close together. */
function densest(matches: Match[], text: string): Match[] {
  const variety = (from: Match): number =>
    new Set(
      matches
        .filter(({ start }) => start >= from.start && start < from.start + 120)
        .map(({ start, end }) => text.slice(start, end).toLowerCase()),
    ).size;
  const best = matches
    .slice(0, 50)
    .reduce((a, b) => (variety(b) > variety(a) ? b : a), matches[0] ?? { start: 0, end: 0 });
  return matches.filter(({ start }) => start >= best.start);
}

/** Gives the function that adds a hit to the page, under its session. */
export function resultList(
  container: HTMLElement,
  list: SessionList,
  query: string,
  terms: readonly Term[],
): (hit: SearchRecord) => void {
  const sessions = new Map(list.sessions.map((session) => [session.id, session]));
  const groups = new Map<string, HTMLElement>();

  const sessionAt = (url: string): ListedSession | undefined =>
    sessions.get(url.split('/')[1] ?? '');

  const newGroup = ({ url, facets }: SearchRecord): HTMLElement => {
    const session = sessionAt(url);
    const project = list.projects.find(({ slug }) => slug === facets.project)?.name;
    const hits = element('ul');
    const heading = element(
      'h2',
      {},
      session?.title ?? facets.title ?? 'Session',
      ' ',
      element('small', {}, [project, facets.day].filter(Boolean).join(' · ')),
    );
    container.append(element('section', { class: 'hit-group' }, heading, hits));
    return hits;
  };

  return (hit) => {
    const [page = '', anchor] = hit.url.split('#');
    const { role = '', tool, failed } = hit.facets;
    const href = `${siteUrl(page)}?q=${encodeURIComponent(query)}${anchor ? `#${anchor}` : ''}`;
    const roleName = role === 'assistant' ? sessionAt(page)?.speaker : ROLE_NAMES[role];
    const label = element(
      'b',
      { class: failed && 'failed' },
      `${tool ?? roleName ?? role}${failed ? ' failed' : ''}`,
    );
    const link = element(
      'a',
      { href },
      label,
      excerpt(hit.text, densest(findMatches(hit.text, terms).slice(0, 200), hit.text)),
    );
    ensure(groups, page.split('/', 2).join('/'), () => newGroup(hit)).append(
      element('li', {}, link),
    );
  };
}
