import { asObject, asText, type JsonObject, limitNesting } from '../../../base/json.ts';
import { type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { blocksOf, isMediaBlock, readMediaBlock } from '../../shared/blocks.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { callContent } from './calls.ts';
import type { RecordContext } from './context.ts';
import { listedCalls } from './listed-calls.ts';
import { SYNTHETIC_MODEL } from './responses.ts';
import { toolResult } from './result.ts';
import type { ClaudeRecord } from './schema.ts';
import { isEmptyReply } from './wording.ts';

function reply(text: string, record: ClaudeRecord): EntryContent[] {
  if (isEmptyReply(text)) return [];
  if (record.isApiErrorMessage) {
    const parts = textParts('text', text, 'error');
    return [event('api-error', 'API error', '', { failed: true, parts })];
  }
  const isFiller = record.message?.model === SYNTHETIC_MODEL && text === 'No response requested.';
  return isFiller ? [] : [{ kind: 'reply', text }];
}

function fallbackModel(end: unknown): string {
  return asText(end) ?? asText(asObject(end).model) ?? 'another model';
}

function blockContents(
  block: JsonObject,
  record: ClaudeRecord,
  context: RecordContext,
): EntryContent[] {
  const type = asText(block.type) ?? 'none';
  if (type === 'text' && typeof block.text === 'string') return reply(block.text, record);
  if (type === 'thinking' || type === 'redacted_thinking') {
    const text = asText(block.thinking) ?? '';
    if (text.trim() === '') return [];
    const kind = record.thinkingDisplay === 'updates' ? 'reply' : 'thinking';
    return [{ kind, text }];
  }
  if (type.endsWith('tool_use')) {
    const name = asText(block.name) ?? 'Unnamed tool';
    return [callContent(asText(block.id) ?? '', name, limitNesting(block.input))];
  }
  if (type.endsWith('tool_result')) return [toolResult(block, record, context)];
  if (type === 'fallback') {
    const change = `${fallbackModel(block.from)} → ${fallbackModel(block.to)}`;
    return [event('model', 'Model fell back', change)];
  }
  if (!isMediaBlock(block)) return [unknownEvent(context, `block of type ${type}`, block)];
  const media = readMediaBlock(block, context.media);
  if (typeof media === 'string') return reply(media, record);
  return [event('notice', 'Image', '', { parts: [{ kind: 'media', media, role: 'output' }] })];
}

export function assistantContents(record: ClaudeRecord, context: RecordContext): EntryContent[] {
  const blocks = blocksOf(record.message?.content).flatMap((block) =>
    blockContents(block, record, context),
  );
  return [...blocks, ...listedCalls(record, blocks, context)];
}
