import type { SourceRecord, StoredBytes } from '../model/input.ts';
import { dialogueTextFormat } from './formats/dialogue-text.ts';
import { exportTextFormat } from './formats/export-text.ts';
import type { RecordReader, SourceFormat } from './formats/format.ts';
import { jsonDocumentFormat } from './formats/json-document.ts';
import { jsonLinesFormat } from './formats/json-lines.ts';
import { streamJsonTranslator } from './formats/stream-json.ts';
import { type Line, readLines } from './lines.ts';
import { streamBytes } from './stored.ts';

/** The first that recognises a file reads it. */
const FORMATS: SourceFormat[] = [jsonDocumentFormat, jsonLinesFormat, exportTextFormat, dialogueTextFormat];

function readerFor(lines: readonly Line[], name: string): RecordReader | undefined {
  const head = lines.map(({ text }) => text.slice(0, 400)).join('\n');
  return FORMATS.find((format) => format.recognises(head, name))?.reader(name);
}

/** A file's records, a batch at a time. A file in no known format has none. */
export async function* readRecords(stored: StoredBytes, name: string): AsyncGenerator<SourceRecord[]> {
  const translate = streamJsonTranslator();
  const translated = (record: SourceRecord): SourceRecord =>
    'value' in record ? { line: record.line, value: translate(record.value) } : record;

  let reader: RecordReader | undefined;
  for await (const lines of readLines(streamBytes(stored))) {
    if (!reader && lines.every(({ text, tooLong }) => !tooLong && text.trim() === '')) continue;
    const chosen = (reader ??= readerFor(lines, name));
    if (!chosen) return;
    yield lines.flatMap((line) => chosen.read(line)).map(translated);
  }
  yield (reader?.end?.() ?? []).map(translated);
}
