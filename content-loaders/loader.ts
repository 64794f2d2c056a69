import type { LiveLoader } from 'astro/loaders';
import type { Site } from '../src/site/views/site.ts';

export interface CollectionFilter {
  site: Site;
}

export interface EntryFilter extends CollectionFilter {
  id: string;
  /** Which of the entry's pages is wanted. */
  page?: string;
}

interface Definition<Listed, Detail> {
  name: string;
  list(site: Site): Listed[];
  /** The entry with its page's content added. Undefined when there is no such entry or page. */
  load?(site: Site, id: string, page: string): (Listed & Detail) | undefined;
  idOf(data: Listed): string;
}

/** A collection lists its entries cheaply, and loads one in full only for its own page. */
export function defineLoader<Listed extends Record<string, unknown>, Detail = object>(
  definition: Definition<Listed, Detail>,
): LiveLoader<Listed & Partial<Detail>, EntryFilter, CollectionFilter> {
  type Data = Listed & Partial<Detail>;
  return {
    name: `scrollback-${definition.name}`,
    loadCollection: ({ filter }) => {
      const listed = filter ? definition.list(filter.site) : [];
      return Promise.resolve({
        entries: listed.map((data) => ({ id: definition.idOf(data), data: data as Data })),
      });
    },
    loadEntry: ({ filter: { site, id, page = '' } }) => {
      const data = definition.load?.(site, id, page);
      return Promise.resolve(data && { id, data });
    },
  };
}
