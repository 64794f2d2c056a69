import type { JsonObject } from '../../../base/json.ts';
import type { SourceRecord } from '../../../model/input.ts';
import type { Format } from '../../shared/format.ts';
import { jsonDocumentFormat } from '../../shared/json-document.ts';
import { jsonLinesFormat } from '../../shared/json-lines.ts';
import type { TextMessage } from '../../shared/text-messages.ts';
import { screenTextFormat } from './screen-text.ts';
import { withStreamJson } from './stream-json.ts';

/** Every record has one of these, and no object that is nested in a record does. */
const RECORD_KEYS = ['parentUuid', 'sessionId', 'session_id', 'leafUuid', 'messageId'];

function isRecord(value: JsonObject): boolean {
  return typeof value.type === 'string' && RECORD_KEYS.some((key) => key in value);
}

/** The first that recognises a file reads it. */
export const FORMATS: Format<SourceRecord | TextMessage>[] = [
  withStreamJson(jsonDocumentFormat),
  withStreamJson(jsonLinesFormat(isRecord)),
  screenTextFormat,
];
