import * as z from 'zod';
import { ROLES } from '../model/session.ts';
import type { Conversation, EntryJson } from './json-shapes/public-types.ts';
import { JSON_EXPORT } from './json.ts';

const text = z.string();
const count = z.number();
const flag = z.boolean();
const time = z.iso.datetime().optional();

const conversation = z.object({
  id: text,
  agent: text,
  title: text,
  url: text,
  project: z.object({ id: text, name: text, path: text }),
  cwd: text.optional(),
  started: time,
  ended: time,
  durationSeconds: count,
  models: z.array(text),
  branches: z.array(text),
  version: text.optional(),
  tokens: z.object({ input: count, output: count, cacheCreation: count, cacheRead: count }),
  costUsd: count,
  unpriced: flag,
  usageUnknown: flag,
  messageCount: count,
  artifactCount: count,
  toolCallCount: count,
  errorCount: count,
  subagentCount: count,
  automated: flag,
  archivedOnly: flag,
  forkOf: text.optional(),
  starred: flag,
  tags: z.array(text),
}) satisfies z.ZodType<Conversation>;

const entry = z.object({
  id: text,
  parent: text.optional(),
  thread: text,
  turn: z.int(),
  role: z.enum(ROLES),
  text,
  abandoned: flag,
  timestamp: time,
  model: text.optional(),
  tool: z
    .object({
      id: text,
      name: text,
      input: z.unknown(),
      outcome: text,
      output: text.optional(),
      subagents: z.array(text),
    })
    .optional(),
  attachments: z.array(z.object({ file: text, mediaType: text, bytes: z.int() })).optional(),
}) satisfies z.ZodType<EntryJson>;

const session = conversation.partial().extend({
  id: text,
  title: text,
  subagents: z.array(
    z.object({ id: text, title: text, type: text.optional(), startedBy: text.optional() }),
  ),
  entries: z.array(entry),
  records: z
    .array(z.looseObject({ type: z.unknown() }))
    .optional()
    .describe('With --detailed: what each line records about itself.'),
});

/** The JSON Schema of a JSON export. It allows further fields, which later versions may add. */
export function exportSchema(): object {
  const document = z.object({
    format: z.literal(JSON_EXPORT.format),
    version: z.literal(JSON_EXPORT.version),
    sessions: z.array(session),
  });
  return z.toJSONSchema(document.meta({ title: 'Scrollback export' }), { io: 'input' });
}
