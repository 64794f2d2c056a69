import * as z from 'zod';
import { timeSchema } from '../../model/time.ts';
import { htmlSchema } from './pieces.ts';

const messageSchema = z.object({
  kind: z.literal('message'),
  anchor: z.string(),
  role: z.enum(['user', 'assistant']),
  /** False where a turn is quoted on another page. */
  primary: z.boolean(),
  label: z.string().optional(),
  command: z.string().optional(),
  timestamp: timeSchema.optional(),
  body: htmlSchema,
  /** Images and short output, which are seen at once. */
  shown: htmlSchema,
  folded: z.object({ label: z.string(), parts: htmlSchema }).optional(),
});
export type MessageView = z.infer<typeof messageSchema>;

/** Calls, thoughts and events that follow each other. */
const rowsSchema = z.object({ kind: z.literal('rows'), markup: htmlSchema });
export type RowsView = z.infer<typeof rowsSchema>;

/** A compaction, with its summary. */
const dividerSchema = z.object({
  kind: z.literal('divider'),
  anchor: z.string(),
  label: z.string(),
  body: htmlSchema.optional(),
  /** Links to the subagents that wrote the summary. */
  helpers: htmlSchema,
});
export type DividerView = z.infer<typeof dividerSchema>;

const itemSchema = z.discriminatedUnion('kind', [messageSchema, rowsSchema, dividerSchema]);
export type ItemView = z.infer<typeof itemSchema>;

/** The one line that stands for a turn's work, and the steps behind it. */
const workSchema = z.object({
  id: z.string(),
  /** The work began on the page before. */
  resumed: z.boolean(),
  figures: z.array(z.string()),
  problems: z.array(z.string()),
  stops: z.array(z.string()),
  duration: z.string().optional(),
  cost: z.string().optional(),
  steps: z.array(itemSchema),
  /** What the user answered to the questions among the steps. */
  choices: z.array(z.object({ anchor: z.string(), question: z.string(), answer: z.string() })),
});

export const turnSchema = z.object({
  /** How long nothing had happened before it, when that was long. */
  pause: z.object({ length: z.string(), until: timeSchema.optional() }).optional(),
  /** Set when the user rewound past it. */
  abandonedTitle: z.string().optional(),
  lead: z.array(itemSchema),
  work: workSchema.optional(),
  answer: z.array(itemSchema),
  /** Of a turn that has no work to show it with. */
  cost: z.string().optional(),
  /** It is the last of the turns that a fork copied. */
  endsCopy: z.boolean(),
});
export type TurnView = z.infer<typeof turnSchema>;
