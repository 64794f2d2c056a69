import * as z from 'zod';
import type { Table } from '../../base/table.ts';

// What the schemas of several pages are made of.

/** The brand is what keeps a plain string out: only `markup/` can make a value that has it. */
export const htmlSchema = z.string().brand<'SafeHtml'>();

export const linkSchema = z.object({
  text: z.string(),
  /** From the site's root. */
  url: z.string(),
});
export type Link = z.infer<typeof linkSchema>;

/** Text that is a link when there is a page for it. */
export const maybeLinkSchema = linkSchema.partial({ url: true });
export type MaybeLink = z.infer<typeof maybeLinkSchema>;

/** A link from one of a session's pages. `href` is from the session's folder. */
export const localLinkSchema = z.object({ text: z.string(), href: z.string() });

export const pagingSchema = z.object({
  current: z.int(),
  /** The file of each page, in the same folder. */
  files: z.array(z.string()),
});
export type Paging = z.infer<typeof pagingSchema>;

/** Labels with their values. */
export const factsSchema = z.array(z.tuple([z.string(), z.string()]));

export const tableSchema = z.object({
  headings: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), maybeLinkSchema]))),
}) satisfies z.ZodType<Table>;
