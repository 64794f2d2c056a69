import { asText, type JsonObject, limitNesting } from '../../../base/json.ts';
import {
  type EntryContent,
  event,
  textParts,
  toolCall,
} from '../../../session/entries/contents.ts';
import { categoryOf } from '../../../session/tools/toolkit.ts';
import { blocksOf } from '../../shared/blocks.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { toolkit } from '../tools/toolkit.ts';
import type { EntryContext } from './context.ts';

function blockContents(block: JsonObject, context: EntryContext): EntryContent[] {
  const { type, text, thinking } = block;
  if (type === 'text' && typeof text === 'string') {
    return text.trim() ? [{ kind: 'reply', text }] : [];
  }
  if (type === 'thinking' && typeof thinking === 'string') {
    return thinking.trim() ? [{ kind: 'thinking', text: thinking }] : [];
  }
  if (type !== 'toolCall') {
    return [unknownEvent(context, `block of type ${asText(type) ?? 'none'}`, block)];
  }
  const id = asText(block.id) ?? '';
  const name = asText(block.name) ?? 'Unnamed tool';
  const input = limitNesting(block.arguments);
  return [toolCall({ id, name, category: categoryOf(toolkit, name), input })];
}

function endingOf({ stopReason, errorMessage }: JsonObject): EntryContent[] {
  if (stopReason === 'aborted') return [event('interruption', 'Interrupted by the user')];
  if (stopReason === 'length') return [event('notice', 'Cut off at the limit on output')];
  if (stopReason !== 'error') return [];
  const parts = textParts('text', errorMessage, 'error');
  return [event('api-error', 'API error', '', { failed: true, parts })];
}

export function assistantContents(message: JsonObject, context: EntryContext): EntryContent[] {
  const said = blocksOf(message.content).flatMap((block) => blockContents(block, context));
  return [...said, ...endingOf(message)];
}
