import * as z from 'zod';
import { factsSchema, linkSchema, tableSchema } from './pieces.ts';
import { barChartSchema, tableSectionSchema } from './usage-page.ts';

const sessionCostSchema = z.object({
  title: z.string(),
  url: z.string().optional(),
  cost: z.string(),
  /** It spent something at other times too. */
  isPartial: z.boolean(),
  models: z.string(),
  turns: tableSchema,
});
export type SessionCost = z.infer<typeof sessionCostSchema>;

const projectCostSchema = z.object({
  anchor: z.string(),
  name: z.string(),
  cost: z.string(),
  sessions: z.array(sessionCostSchema),
  /** The sessions that are not listed, as one. */
  others: z.object({ title: z.string(), cost: z.string() }).optional(),
});
export type ProjectCost = z.infer<typeof projectCostSchema>;

/** Where the money of one day, week or month went. */
export const costPageSchema = z.object({
  title: z.string(),
  lead: z.string(),
  /** The periods beside and around it, and its report. */
  links: z.array(linkSchema),
  unpricedModels: z.array(z.string()),
  figures: factsSchema,
  days: barChartSchema.optional(),
  sections: z.array(tableSectionSchema),
  projects: z.array(projectCostSchema),
  /** Prints the same in the terminal. */
  command: z.string(),
});
export type CostPageView = z.infer<typeof costPageSchema>;
