import { ObjectScanner } from '../../base/json-scanner.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../base/json.ts';
import { type Line, MAX_LINE_BYTES } from '../../base/lines.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { SourceFormat } from './format.ts';

/** Each attempt at recovery may read to the end of the line, so their total is bounded by a multiple of its length. */
const RECOVERY_PASSES = 40;
const RECORD_KEYS = ['parentUuid', 'sessionId', 'session_id', 'leafUuid', 'messageId'];

/** Tells a record from an object that was nested in a torn one. */
function isRecord(value: unknown): value is JsonObject {
  return (
    isJsonObject(value) && typeof value.type === 'string' && RECORD_KEYS.some((key) => key in value)
  );
}

/** An interrupted write leaves a torn record, and the next one is appended to the same line. */
function recover({ number: line, text: raw, ended }: Line): SourceRecord[] {
  const text = raw.replaceAll('\0', '');
  const records: SourceRecord[] = [];
  let budget = RECOVERY_PASSES * text.length;
  let rest = 0;

  const skipTo = (position: number): void => {
    const skipped = text.slice(rest, position).trim();
    if (/^,?$/.test(skipped)) return;
    const torn = skipped.startsWith('{');
    const unfinished = torn && !ended && position === text.length;
    records.push({
      line,
      damage: torn ? 'an incomplete JSON object' : 'not a JSON object',
      text: skipped,
      unfinished,
    });
  };

  for (
    let start = text.indexOf('{');
    start >= 0 && budget > 0;
    start = text.indexOf('{', Math.max(rest, start + 1))
  ) {
    if (!/^\{\s?"/.test(text.slice(start, start + 3))) continue;
    const end = new ObjectScanner().end(text, start);
    budget -= (end < 0 ? text.length : end) - start;
    const value = end < 0 ? undefined : tryParseJson(text.slice(start, end));
    const followsWhole = start - rest < 3 && isJsonObject(value);
    if (!followsWhole && !isRecord(value)) continue;
    skipTo(start);
    records.push({ line, value });
    rest = end;
  }
  skipTo(text.length);
  return records;
}

export function parseJsonLine(line: Line): SourceRecord[] {
  if (line.tooLong) {
    const damage = `longer than the limit of ${MAX_LINE_BYTES >> 20} MB`;
    return [{ line: line.number, damage, text: '', unfinished: false }];
  }
  const value = line.text === '' ? undefined : tryParseJson(line.text);
  return isJsonObject(value) ? [{ line: line.number, value }] : recover(line);
}

export const jsonLinesFormat: SourceFormat = {
  recognises: (head, name) => /\.(?:jsonl|ndjson)$/i.test(name) || /^\s*\{\s*"/.test(head),
  reader: () => ({ read: parseJsonLine }),
};
