import { asObject, asText, type JsonObject, limitNesting } from '../../../base/json.ts';
import {
  event,
  type Happening,
  type LineContext,
  textParts,
  unknownEvent,
} from '../../../session/entries/contents.ts';
import { blocksOf, isMediaBlock, readMediaBlock } from './content.ts';
import { SYNTHETIC_MODEL } from './responses.ts';
import { toolResult } from './result.ts';
import type { Line } from './schema.ts';

function reply(text: string, line: Line): Happening[] {
  if (text.trim() === '' || text === '(no content)') return [];
  if (line.isApiErrorMessage)
    return [
      event('api-error', 'API error', '', {
        failed: true,
        parts: textParts('text', text, 'error'),
      }),
    ];
  return line.message?.model === SYNTHETIC_MODEL && text === 'No response requested.'
    ? []
    : [{ kind: 'reply', text }];
}

function blockHappenings(block: JsonObject, line: Line, context: LineContext): Happening[] {
  const type = asText(block.type) ?? 'none';
  if (type === 'text' && typeof block.text === 'string') return reply(block.text, line);
  if (type === 'thinking' || type === 'redacted_thinking') {
    const text = asText(block.thinking) ?? '';
    return text.trim() === ''
      ? []
      : [{ kind: line.thinkingDisplay === 'updates' ? 'reply' : 'thinking', text }];
  }
  if (type.endsWith('tool_use')) {
    const [id, name] = [asText(block.id) ?? '', asText(block.name) ?? 'Unnamed tool'];
    return [
      {
        kind: 'call',
        id,
        name,
        input: limitNesting(block.input),
        outcome: 'unanswered',
        agentIds: [],
      },
    ];
  }
  if (type.endsWith('tool_result')) return [toolResult(block, line, context)];
  if (type === 'fallback') {
    const [from, to] = [block.from, block.to].map(
      (end) => asText(end) ?? asText(asObject(end).model) ?? 'another model',
    );
    return [event('model', 'Model fell back', `${from ?? ''} → ${to ?? ''}`)];
  }
  if (!isMediaBlock(block)) return [unknownEvent(context, `block of type ${type}`, block)];
  const media = readMediaBlock(block, context.media);
  if (typeof media === 'string') return reply(media, line);
  return [event('notice', 'Image', '', { parts: [{ kind: 'media', media, role: 'output' }] })];
}

export function assistantHappenings(line: Line, context: LineContext): Happening[] {
  return blocksOf(line.message?.content).flatMap((block) => blockHappenings(block, line, context));
}
