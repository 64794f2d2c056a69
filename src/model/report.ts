import * as z from 'zod';
import { projectCommitSchema } from './commit.ts';
import { projectSchema } from './summary.ts';
import { timeSchema } from './time.ts';

const totalsSchema = z.object({
  costUsd: z.number(),
  /** Some of the models have no price, so the cost is a lower bound. */
  unpriced: z.boolean(),
  /** Elapsed time, less the long pauses. Sessions that ran side by side count once. */
  activeSeconds: z.number(),
});
export type ReportTotals = z.infer<typeof totalsSchema>;

const requestSchema = z.object({
  turn: z.int(),
  /** Absent when it was asked before the period, and the work went on into it. */
  asked: z.string().optional(),
  url: z.string(),
  timestamp: timeSchema.optional(),
  /** The start of the answer. Absent when none came within the period. */
  outcome: z.object({ text: z.string(), url: z.string() }).optional(),
  /** It is among the few of its session that a short report shows. */
  isMain: z.boolean(),
});
export type ReportRequest = z.infer<typeof requestSchema>;

const sessionSchema = totalsSchema.extend({
  id: z.string(),
  title: z.string(),
  url: z.string(),
  /** It changed nothing, and was either run by a script or over in a moment. */
  isMinor: z.boolean(),
  requests: z.array(requestSchema),
});
export type ReportSession = z.infer<typeof sessionSchema>;

const projectReportSchema = totalsSchema.extend({
  ...projectSchema.shape,
  /** Oldest first, as are commits and pull requests. */
  sessions: z.array(sessionSchema),
  commits: z.array(projectCommitSchema),
  pullRequests: z.array(
    z.object({
      name: z.string(),
      title: z.string().optional(),
      url: z.string(),
      forgeUrl: z.string().optional(),
    }),
  ),
  /** The most changed first. Each links to its last change. */
  files: z.array(z.object({ path: z.string(), added: z.int(), removed: z.int(), url: z.string() })),
});
export type ProjectReport = z.infer<typeof projectReportSchema>;

/** What was done between two times. `scrollback report --json` prints it. */
export const reportSchema = totalsSchema.extend({
  title: z.string(),
  /** Its first and last moments. An open end is absent. */
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  timeZone: z.string(),
  /** The part of `costUsd` that no project shows: warm-up requests that belong to no session. */
  warmUpsUsd: z.number(),
  /** The one with the most time first. */
  projects: z.array(projectReportSchema),
});
export type Report = z.infer<typeof reportSchema>;
