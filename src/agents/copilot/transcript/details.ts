import { asText, type JsonObject } from '../../../base/json.ts';
import type { StoredBytes } from '../../../model/input.ts';
import type { RecordDetails } from '../../agent.ts';
import { readRecords } from '../../shared/format.ts';
import { jsonLinesFormat } from '../../shared/json-lines.ts';
import { detailsOfRecords } from '../../shared/record-details.ts';
import { eventSchema, isEvent } from '../records/schema.ts';

function detailsOf(record: JsonObject): JsonObject {
  const { type, id: uuid, timestamp, agentId, data } = eventSchema.parse(record);
  return { type, uuid, timestamp, agentId, model: asText(data.model) };
}

export function recordDetails(bytes: StoredBytes, path: string): AsyncIterable<RecordDetails> {
  return detailsOfRecords(readRecords([jsonLinesFormat(isEvent)], bytes, path), detailsOf);
}
