import * as z from 'zod';
import { htmlSchema, linkSchema, maybeLinkSchema } from './pieces.ts';
import { turnSchema } from './turn.ts';

const referenceSchema = maybeLinkSchema.extend({
  relevance: z.string(),
  stale: z.boolean(),
  checked: z.boolean(),
  snippet: htmlSchema.optional(),
});
export type ReferenceView = z.infer<typeof referenceSchema>;

const blockSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('markdown'), body: htmlSchema }),
  z.object({ kind: z.literal('reference'), reference: referenceSchema }),
  z.object({ kind: z.literal('turn'), source: linkSchema, turns: z.array(turnSchema) }),
  z.object({ kind: z.literal('missing'), text: z.string() }),
]);
export type BlockView = z.infer<typeof blockSchema>;

export const notePageSchema = z.object({
  blocks: z.array(blockSchema),
  /** Those that the text does not embed. */
  references: z.array(referenceSchema),
  /** Its sessions and files. */
  lists: z.array(z.object({ title: z.string(), links: z.array(maybeLinkSchema) })),
});
export type NoteView = z.infer<typeof notePageSchema>;
