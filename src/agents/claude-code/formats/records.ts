import { stripAnsi } from '../../../base/ansi.ts';
import { type Line, readLines } from '../../../base/lines.ts';
import type { SourceRecord, StoredBytes } from '../../../model/input.ts';
import { dialogueTextFormat } from '../../plain-text/dialogue.ts';
import type { RecordReader, SourceFormat } from '../../shared/format.ts';
import { jsonDocumentFormat } from '../../shared/json-document.ts';
import { jsonLinesFormat } from '../../shared/json-lines.ts';
import { streamBytes } from '../../shared/stored.ts';
import { exportTextFormat } from './export-text.ts';
import { streamJsonTranslator } from './stream-json.ts';

/** The first that recognises a file reads it. */
const FORMATS: SourceFormat[] = [
  jsonDocumentFormat,
  jsonLinesFormat,
  exportTextFormat,
  dialogueTextFormat,
];

function readerFor(lines: readonly Line[], name: string): RecordReader | undefined {
  const head = lines.map(({ text }) => stripAnsi(text.slice(0, 400))).join('\n');
  return FORMATS.find((format) => format.recognises(head, name))?.reader(name);
}

/**
 * A file's records, a batch at a time. Each is parsed only when it is taken, so take all of a batch before the next.
 * A file in no known format has none.
 */
export async function* readRecords(
  stored: StoredBytes,
  name: string,
): AsyncGenerator<Iterable<SourceRecord>> {
  const translate = streamJsonTranslator();
  const translated = (record: SourceRecord): SourceRecord =>
    'value' in record ? { line: record.line, value: translate(record.value) } : record;
  function* recordsOf(lines: readonly Line[], reader: RecordReader): Generator<SourceRecord> {
    for (const line of lines) for (const record of reader.read(line)) yield translated(record);
  }

  let reader: RecordReader | undefined;
  for await (const lines of readLines(streamBytes(stored))) {
    if (!reader && lines.every(({ text, tooLong }) => !tooLong && text.trim() === '')) continue;
    reader ??= readerFor(lines, name);
    if (!reader) return;
    yield recordsOf(lines, reader);
  }
  yield (reader?.end?.() ?? []).map(translated);
}
