import * as z from 'zod';
import { lenient, looseFlag, looseNumber, looseText } from '../../../base/loose.ts';

const count = z.number().nonnegative().max(1e12).optional().catch(0);

const tokenCounts = {
  input_tokens: count,
  output_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation: lenient(
    z.looseObject({ ephemeral_5m_input_tokens: count, ephemeral_1h_input_tokens: count }),
  ),
};

const iterationSchema = z.looseObject({ ...tokenCounts, type: looseText, model: looseText });

const usageSchema = z.looseObject({
  ...tokenCounts,
  iterations: lenient(z.array(iterationSchema)),
  output_tokens_details: lenient(z.looseObject({ thinking_tokens: looseNumber })),
  server_tool_use: lenient(
    z.looseObject({ web_search_requests: count, web_fetch_requests: count }),
  ),
  speed: looseText,
  service_tier: looseText,
  inference_geo: looseText,
});

const messageSchema = z.looseObject({
  id: looseText,
  model: looseText,
  content: z.unknown().optional(),
  stop_reason: looseText,
  usage: lenient(usageSchema),
});

/**
 * The fields that decide where a record belongs and who wrote it. The rest are kept, unchecked.
 * Every record passes through here, and compiling the schema saves a third of that time.
 */
export const recordSchema = z.compile(
  z.looseObject({
    type: looseText,
    subtype: looseText,
    uuid: looseText,
    parentUuid: lenient(z.string().nullable()),
    logicalParentUuid: looseText,
    sessionId: looseText,
    agentId: looseText,
    cwd: looseText,
    version: looseText,
    gitBranch: looseText,
    requestId: looseText,
    isSidechain: looseFlag,
    isMeta: looseFlag,
    isCompactSummary: looseFlag,
    isApiErrorMessage: looseFlag,
    origin: lenient(z.looseObject({ kind: looseText })),
    message: lenient(messageSchema),
  }),
);

export type ClaudeRecord = z.infer<typeof recordSchema>;
export type TokenCounts = z.infer<typeof iterationSchema> | z.infer<typeof usageSchema>;
