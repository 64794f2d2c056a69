import { ObjectScanner } from '../../base/json-scanner.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../base/json.ts';
import { MAX_LINE_LENGTH, type TextLine } from '../../base/lines.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { Format } from './format.ts';

/** Tells a record from an object that was nested in a torn one. */
export type RecordTest = (value: JsonObject) => boolean;

/** Each attempt at recovery may read to the line's end. They stop after this many whole passes. */
const RECOVERY_PASSES = 40;
const OBJECT_START = /^\{\s?"/;
/** Two whole records may have a comma and a space between them. */
const LONGEST_SEPARATOR = 2;

function damageOf(line: number, text: string, mayGrow: boolean): SourceRecord[] {
  if (text === '' || text === ',') return [];
  const isTorn = text.startsWith('{');
  const damage = isTorn ? 'an incomplete JSON object' : 'not a JSON object';
  return [{ line, damage, text, unfinished: isTorn && mayGrow }];
}

/** An interrupted write leaves a torn record, and the next one is appended to the same line. */
function recover(line: TextLine, isRecord: RecordTest): SourceRecord[] {
  // A crash can leave a run of zero bytes.
  const text = line.text.replaceAll('\0', '');
  const records: SourceRecord[] = [];
  let budget = RECOVERY_PASSES * text.length;
  let takenUpTo = 0;

  let start = text.indexOf('{');
  while (start >= 0 && budget > 0) {
    if (OBJECT_START.test(text.slice(start, start + 3))) {
      const end = new ObjectScanner().end(text, start);
      budget -= (end < 0 ? text.length : end) - start;
      const value = end < 0 ? undefined : tryParseJson(text.slice(start, end));
      const followsWhole = start - takenUpTo <= LONGEST_SEPARATOR;
      if (isJsonObject(value) && (followsWhole || isRecord(value))) {
        records.push(...damageOf(line.number, text.slice(takenUpTo, start).trim(), false));
        records.push({ line: line.number, value });
        takenUpTo = end;
      }
    }
    start = text.indexOf('{', Math.max(takenUpTo, start + 1));
  }
  return [...records, ...damageOf(line.number, text.slice(takenUpTo).trim(), !line.ended)];
}

export function tooLongRecord(line: number): SourceRecord {
  const damage = `longer than the limit of ${MAX_LINE_LENGTH >> 20} MB`;
  return { line, damage, text: '', unfinished: false };
}

/** Without `isRecord`, nothing is recovered from behind a torn record. */
export function jsonLinesFormat(isRecord: RecordTest = () => false): Format<SourceRecord> {
  const read = (line: TextLine): SourceRecord[] => {
    if (line.tooLong) return [tooLongRecord(line.number)];
    if (line.text === '') return [];
    const value = tryParseJson(line.text);
    return isJsonObject(value) ? [{ line: line.number, value }] : recover(line, isRecord);
  };
  return {
    recognises: (head, path) => /\.(?:jsonl|ndjson)$/i.test(path) || /^\s*\{\s*"/.test(head),
    parser: () => ({ read }),
  };
}
