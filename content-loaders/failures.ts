import * as z from 'zod';
import { CAUSE_NAMES } from '../src/insights/cause-names.ts';
import type { Cause } from '../src/model/call-view.ts';
import type { ListedFailure } from '../src/site/markup/failure-rows.ts';
import { defineLoader } from './loader.ts';

const schema = z.object({
  key: z.string(),
  sessionId: z.string(),
  url: z.string(),
  timestamp: z.iso.datetime().optional(),
  project: z.string(),
  projectName: z.string(),
  sessionTitle: z.string(),
  speaker: z.string(),
  tool: z.string(),
  target: z.string(),
  outcome: z.enum(['success', 'error', 'refused', 'interrupted', 'unanswered']),
  cause: z.enum(Object.keys(CAUSE_NAMES) as Cause[]),
  message: z.string(),
  pattern: z.string(),
  prompt: z.string(),
  remark: z.string(),
  followUp: z.custom<ListedFailure['followUp']>(),
}) satisfies z.ZodType<ListedFailure>;

const loader = defineLoader<z.infer<typeof schema>>({
  name: 'failures',
  idOf: ({ key }) => key,
  list: (site) => site.failures(),
});

export const failures = { loader, schema };
