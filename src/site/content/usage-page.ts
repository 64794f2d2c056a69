import * as z from 'zod';
import { sessionSummarySchema } from '../../model/summary.ts';
import { factsSchema, linkSchema, tableSchema } from './pieces.ts';

const tickSchema = z.object({ at: z.number(), text: z.string() });

/** Positions and sizes are percentages of the chart. */
export const barChartSchema = z.object({
  span: z.string(),
  bars: z.array(
    z.object({
      x: z.number(),
      width: z.number(),
      height: z.number(),
      title: z.string(),
      url: z.string().optional(),
    }),
  ),
  costs: z.array(tickSchema),
  dates: z.array(tickSchema),
});
export type BarChartView = z.infer<typeof barChartSchema>;

const rangeSchema = z.object({ name: z.string(), isChosen: z.boolean(), chart: barChartSchema });
export type RangedChart = z.infer<typeof rangeSchema>;

const calendarSchema = z.object({
  weeks: z.int(),
  cells: z.array(
    z.object({
      week: z.int(),
      weekday: z.int(),
      level: z.int(),
      title: z.string(),
      url: z.string().optional(),
    }),
  ),
  months: z.array(z.object({ week: z.int(), name: z.string(), link: linkSchema.optional() })),
});
export type CalendarView = z.infer<typeof calendarSchema>;

export const tableSectionSchema = z.object({
  title: z.string(),
  table: tableSchema,
  /** How many rows are shown. By default, all. */
  limit: z.int().optional(),
  note: z.string().optional(),
});
export type TableSection = z.infer<typeof tableSectionSchema>;

/** The figures of the whole site that other pages quote. */
export const totalsSchema = z.object({
  cost: z.string(),
  failedCalls: z.int(),
  changedFiles: z.int(),
  /** The last weeks in which there were sessions. */
  activity: calendarSchema,
  starred: z.object({ count: z.int(), newest: z.array(sessionSummarySchema) }),
  snapshots: z.int(),
  mcpServers: tableSchema,
});
export type Totals = z.infer<typeof totalsSchema>;

export const usagePageSchema = z.object({
  pricesDate: z.string(),
  timeZone: z.string(),
  hasUsage: z.boolean(),
  hasWindows: z.boolean(),
  missingUsage: z.string().optional(),
  /** What belongs to no period, when there is any. */
  undatedCost: z.string().optional(),
  unpricedModels: z.array(z.string()),
  figures: factsSchema,
  calendar: calendarSchema,
  periods: z.array(
    z.object({ period: z.string(), ranges: z.array(rangeSchema), table: tableSchema }),
  ),
  tables: z.array(tableSectionSchema),
});
export type UsagePageView = z.infer<typeof usagePageSchema>;
