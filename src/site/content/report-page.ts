import * as z from 'zod';
import { reportSchema } from '../../model/report.ts';

/** A week or a month, as the list of reports shows it. */
export const listedReportSchema = z.object({
  kind: z.enum(['day', 'week', 'month']),
  title: z.string(),
  url: z.string(),
  projects: z.array(z.string()),
  /** Absent when the period has no usage. */
  cost: z.object({ text: z.string(), url: z.string() }).optional(),
});
export type ListedReport = z.infer<typeof listedReportSchema>;

const reportLinkSchema = listedReportSchema.pick({ title: true, url: true });
export type ReportLink = z.infer<typeof reportLinkSchema>;

export const reportPageSchema = z.object({
  report: reportSchema,
  markdown: z.string(),
  /** The nearest periods of the same kind that have a report. */
  previous: reportLinkSchema.optional(),
  next: reportLinkSchema.optional(),
  /** A month's weeks, or a week's months. */
  overlapping: z.array(reportLinkSchema),
});
export type ReportPage = z.infer<typeof reportPageSchema>;
