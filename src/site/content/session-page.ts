import * as z from 'zod';
import { sessionSummarySchema } from '../../model/summary.ts';
import { timeSchema } from '../../model/time.ts';
import { linkSchema, localLinkSchema, pagingSchema } from './pieces.ts';
import { turnSchema } from './turn.ts';

const headerSchema = z.object({
  summary: sessionSummarySchema.pick({
    id: true,
    title: true,
    project: true,
    started: true,
    ended: true,
    host: true,
    archivedOnly: true,
    automated: true,
    starred: true,
    tags: true,
  }),
  /** Its agent's name, when the site has several agents. */
  badge: z.string().optional(),
  /** On a phone, only `facts` are seen at once. */
  facts: z.array(z.string()),
  lesserFacts: z.array(z.string()),
  /** For a fork, the cost of the turns that it copied, which its own leaves out. */
  copiedCost: z.string().optional(),
  /** Absent on a site for others, who could not resume it. */
  resume: z.string().optional(),
  /** What must be run before `resume`, when only the archive has the session. */
  restore: z.string().optional(),
  relatives: z.array(linkSchema.extend({ relation: z.string() })),
  /** The files that it ran under. Absent when the site has no configuration of its agent. */
  config: z.object({ files: z.array(linkSchema), hooks: z.array(z.string()) }).optional(),
});
export type SessionHeader = z.infer<typeof headerSchema>;

const subagentCardSchema = z.object({
  threadId: z.string(),
  href: z.string(),
  title: z.string(),
  facts: z.array(z.string()),
  /** No call is known to have started it. */
  unclaimed: z.boolean(),
});
export type SubagentCard = z.infer<typeof subagentCardSchema>;

const outlineRowSchema = z.object({
  href: z.string(),
  /** Absent for a compaction, and for a link to another page. */
  number: z.int().optional(),
  title: z.string(),
  /** For a short prompt, the option that it chose or the question that it answered. */
  meaning: z.string().optional(),
  failures: z.int(),
  /** Commits and pull requests. `href` leads to the forge when that is known. */
  marks: z.array(localLinkSchema.extend({ title: z.string() })),
});
export type OutlineRow = z.infer<typeof outlineRowSchema>;

const contextChartSchema = z.object({
  /** An SVG path in a box of 100 by 20. */
  path: z.string(),
  peak: z.string(),
});
export type ContextChart = z.infer<typeof contextChartSchema>;

const subagentHeaderSchema = z.object({
  title: z.string(),
  started: timeSchema.optional(),
  facts: z.array(z.string()),
  /** The call that started it, and the title of the thread that made that call. */
  origin: localLinkSchema,
  rebuilt: z.boolean(),
});
export type SubagentHeader = z.infer<typeof subagentHeaderSchema>;

const conversationSchema = z.object({
  threadId: z.string(),
  speaker: z.string(),
  /** Set on a subagent's page. */
  subagent: subagentHeaderSchema.optional(),
  /** When a later page begins, which may be days after its thread did. */
  began: timeSchema.optional(),
  turns: z.array(turnSchema),
  outline: z.array(outlineRowSchema),
  /** The session's costliest turns, and then the rest of its cost. */
  costs: z.array(localLinkSchema.partial({ href: true }).extend({ cost: z.string() })),
  changedFiles: z.array(localLinkSchema),
  subagents: z.array(subagentCardSchema.pick({ threadId: true, href: true, title: true })),
  /** Those that no call is known to have started. */
  unclaimed: z.array(subagentCardSchema),
  chart: contextChartSchema.optional(),
  sideScripts: z.array(z.string()),
  detailsScript: z.string(),
  /** From the site's root. It lists every page of the session, for find. */
  pagesScript: z.string(),
});
export type ConversationView = z.infer<typeof conversationSchema>;

/** A row of the Code, Tools, Errors or Files tab. */
const tabRowSchema = localLinkSchema.extend({
  label: z.string().optional(),
  isCode: z.boolean().optional(),
  /** Its text is a path, of which the end matters most. */
  isPath: z.boolean().optional(),
  note: z.string().optional(),
  detail: z.string().optional(),
  failed: z.boolean().optional(),
  also: localLinkSchema.optional(),
});
export type TabRow = z.infer<typeof tabRowSchema>;

const rowGroupSchema = z.object({ title: z.string(), rows: z.array(tabRowSchema) });
export type RowGroup = z.infer<typeof rowGroupSchema>;

const tabLinkSchema = z.object({
  name: z.string(),
  count: z.int().optional(),
  /** Absent for a tab that has nothing to list. */
  href: z.string().optional(),
  current: z.boolean(),
});
export type TabLink = z.infer<typeof tabLinkSchema>;

/** One page of a session: a stretch of a thread, or of a tab's list. */
export const sessionPageSchema = z.object({
  header: headerSchema,
  tabs: z.array(tabLinkSchema),
  paging: pagingSchema,
  conversation: conversationSchema.optional(),
  list: z.array(rowGroupSchema).optional(),
});
export type SessionPageView = z.infer<typeof sessionPageSchema>;

/** A whole session in one piece of HTML, its subagents after it. */
export const wholeSessionSchema = z.object({
  header: headerSchema,
  contents: z.array(z.object({ anchor: z.string(), text: z.string() })),
  threads: z.array(
    z.object({ id: z.string(), title: z.string().optional(), turns: z.array(turnSchema) }),
  ),
});
export type WholeSessionView = z.infer<typeof wholeSessionSchema>;
