import type { LiveLoader } from 'astro/loaders';
import type * as z from 'zod';
import type { Site } from '../src/site/views/site.ts';

export interface CollectionFilter {
  /** One compiled renderer serves every site, so a page says which it belongs to. */
  site: Site;
  /** Gives only the first so many entries. */
  limit?: number;
}

export interface EntryFilter {
  site: Site;
  id: string;
  /** Which of the entry's pages is wanted: its file, such as `page-2.html`. */
  page?: string;
}

type Data = Record<string, unknown>;

interface Definition<Schema extends z.ZodType<Data>> {
  name: string;
  /** Astro checks every entry against it, and drops the fields that it lacks. */
  schema: Schema;
  idOf: (data: z.infer<Schema>) => string;
  /** The entries, without what only their own pages show. */
  list: (site: Site) => readonly z.infer<Schema>[];
  /** One entry in full, or undefined when there is none. By default, as it is listed. */
  load?: (site: Site, id: string, page: string) => z.infer<Schema> | undefined;
}

interface Collection<Schema extends z.ZodType<Data>> {
  type: 'live';
  schema: Schema;
  loader: LiveLoader<z.infer<Schema>, EntryFilter, CollectionFilter>;
}

/**
 * Gives what Astro's `defineLiveCollection` would. That function only checks its argument and its
 * caller, which it finds by looking for `/src/` or `/chunks/` in the stack. Once compiled, it would
 * throw wherever the package's own path holds either.
 */
export function liveCollection<Schema extends z.ZodType<Data>>(
  definition: Definition<Schema>,
): Collection<Schema> {
  const { name, schema, idOf, list } = definition;
  const load = definition.load ?? ((site, id) => list(site).find((data) => idOf(data) === id));
  return {
    type: 'live',
    schema,
    loader: {
      name: `scrollback-${name}`,
      loadCollection({ filter }) {
        const listed = filter ? list(filter.site).slice(0, filter.limit) : [];
        return Promise.resolve({ entries: listed.map((data) => ({ id: idOf(data), data })) });
      },
      loadEntry({ filter: { site, id, page = '' } }) {
        const data = load(site, id, page);
        return Promise.resolve(data && { id, data });
      },
    },
  };
}
