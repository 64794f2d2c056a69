import { asText, isJsonObject, type JsonObject, limitNesting } from '../../../base/json.ts';
import type { Happening, LineContext } from '../../../session/entries/contents.ts';
import { flattenContent } from './content.ts';
import type { Line } from './schema.ts';
import { stripReminders } from './tags.ts';

/** Second copies of an input, a result or a whole file, which make up most of a transcript's bytes. */
const COPIES = new Set([
  'base64',
  'content',
  'edits',
  'newString',
  'oldString',
  'originalFile',
  'originalFileContents',
  'original_file',
  'prompt',
  'updated_file',
  'usage',
]);

function withoutCopies(detail: JsonObject, shown: string): JsonObject {
  const isCopy = (key: string, value: unknown): boolean =>
    COPIES.has(key) || (/^std(?:out|err)$/.test(key) && (shown !== '' || value === ''));
  return Object.fromEntries(
    Object.entries(detail)
      .filter(([key, value]) => !isCopy(key, value))
      .map(([key, value]) => [
        key,
        key === 'file' && isJsonObject(value) ? withoutCopies(value, shown) : value,
      ]),
  );
}

export function toolResult(
  block: JsonObject,
  line: Line,
  { media: store }: LineContext,
): Happening {
  const { text: raw, media } = flattenContent(block.content, store);
  const text = stripReminders(raw).replace(/<\/?tool_use_error>/g, '');
  const recorded = limitNesting(line.toolUseResult);
  return {
    kind: 'result',
    callId: asText(block.tool_use_id) ?? '',
    denied: line.toolDenialKind === 'user-rejected',
    result: {
      text,
      media,
      isError: block.is_error === true,
      detail: isJsonObject(recorded) ? withoutCopies(recorded, text) : undefined,
    },
  };
}
