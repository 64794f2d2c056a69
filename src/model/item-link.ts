import * as z from 'zod';
import { timeSchema } from './time.ts';

/** Something that happened in a session, and where the site shows it. */
export const itemLinkSchema = z.object({
  /** The same in every session that holds a copy of it. */
  key: z.string(),
  sessionId: z.string(),
  url: z.string(),
  timestamp: timeSchema.optional(),
});
export type ItemLink = z.infer<typeof itemLinkSchema>;
