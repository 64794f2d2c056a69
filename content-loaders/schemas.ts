import * as z from 'zod';

export const projectSchema = z.object({ slug: z.string(), name: z.string(), path: z.string() });

/** Finished content from `src/views/`, which its TypeScript type describes. Checking it again would copy every page. */
export function view<View>(): z.ZodOptional<z.ZodCustom<View, View>> {
  return z.custom<View>().optional();
}
