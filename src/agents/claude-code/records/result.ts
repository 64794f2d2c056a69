import {
  asObject,
  asText,
  isJsonObject,
  type JsonObject,
  limitNesting,
} from '../../../base/json.ts';
import type { EntryContent } from '../../../session/entries/contents.ts';
import { flattenContent } from '../../shared/blocks.ts';
import { isBareRefusal } from './bare-refusal.ts';
import { resultContent } from './calls.ts';
import type { RecordContext } from './context.ts';
import { withPatchTabs } from './patch-tabs.ts';
import type { ClaudeRecord } from './schema.ts';
import { stripReminders } from './tags.ts';

/** Second copies of an input, a result or a whole file. They are most of a transcript's bytes. */
const COPIES = new Set([
  'base64',
  'content',
  'edits',
  'newString',
  'oldString',
  'original_file',
  'prompt',
  'updated_file',
  'usage',
]);

function isCopy(key: string, value: unknown, resultText: string): boolean {
  // These are needed only when the result has no text of its own.
  if (key === 'stdout' || key === 'stderr') return resultText !== '' || value === '';
  return COPIES.has(key);
}

function withoutCopies(detail: JsonObject, resultText: string): JsonObject {
  const fields = Object.entries(detail).filter(([key, value]) => !isCopy(key, value, resultText));
  const kept = Object.fromEntries(fields);
  if (isJsonObject(kept.file)) kept.file = withoutCopies(kept.file, resultText);
  return kept;
}

/** A tool that runs on the server fails with a block such as `advisor_tool_result_error`. */
function serverError({ content }: JsonObject): string | undefined {
  const { type, error_code: code, error_message: message } = asObject(content);
  if (!asText(type)?.endsWith('_error')) return undefined;
  const reason = asText(code)?.replaceAll('_', ' ') ?? 'failed';
  return [reason, asText(message)].filter(Boolean).join(': ');
}

export function toolResult(
  block: JsonObject,
  record: ClaudeRecord,
  { media: store }: RecordContext,
): EntryContent {
  const error = serverError(block);
  const { text: raw, media } = flattenContent(error ?? block.content, store);
  const text = stripReminders(raw).replace(/<\/?tool_use_error>/g, '');
  const recorded = limitNesting(record.toolUseResult);
  const detail = isJsonObject(recorded) ? withoutCopies(withPatchTabs(recorded), text) : undefined;
  const isError = block.is_error === true || error !== undefined;
  const result = { text, media, isError, detail };
  const isDenied = record.toolDenialKind === 'user-rejected';
  const content = resultContent(asText(block.tool_use_id) ?? '', result, isDenied);
  if (content.outcome !== 'error' || !isBareRefusal(raw, record.version)) return content;
  return { ...content, outcome: 'refused', result: { ...result, text: '' }, feedback: text };
}
