import { glob } from 'astro/loaders';
import { defineCollection } from 'astro:content';
import * as z from 'zod';

// The guide is the same in every site, so it is compiled with the templates. What differs from one
// site to the next is in `live.config.ts`.
const guide = defineCollection({
  loader: glob({ pattern: '*.mdx', base: 'src/site/guide' }),
  schema: z.object({ title: z.string() }),
});

export const collections = { guide };
