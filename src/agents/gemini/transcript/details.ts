import type { JsonObject } from '../../../base/json.ts';
import type { StoredBytes } from '../../../model/input.ts';
import type { RecordDetails } from '../../agent.ts';
import { readRecords } from '../../shared/format.ts';
import { detailsOfRecords } from '../../shared/record-details.ts';
import { FORMATS } from '../formats/list.ts';
import { responseOf } from '../records/message.ts';
import { messageSchema } from '../records/schema.ts';

function detailsOf(record: JsonObject): JsonObject | undefined {
  const message = messageSchema.safeParse(record).data;
  if (!message) return undefined;
  const { type, id: uuid, timestamp, model } = message;
  return { type, uuid, timestamp, model, usage: responseOf(message, '')?.tokens };
}

export function recordDetails(bytes: StoredBytes, path: string): AsyncIterable<RecordDetails> {
  return detailsOfRecords(readRecords(FORMATS, bytes, path), detailsOf);
}
