import { asObject, type JsonObject, limitNesting } from '../../base/json.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { RecordDetails } from '../agent.ts';

/** The details of each whole record. One for which `detailsOf` gives nothing is left out. */
export async function* detailsOfRecords(
  records: AsyncIterable<SourceRecord>,
  detailsOf: (record: JsonObject) => JsonObject | undefined,
): AsyncGenerator<RecordDetails> {
  for await (const parsed of records) {
    if (!('value' in parsed)) continue;
    const record = asObject(limitNesting(parsed.value));
    const details = detailsOf(record);
    if (details) yield { record, details };
  }
}
