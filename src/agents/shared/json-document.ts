import { ObjectScanner } from '../../base/json-scanner.ts';
import { isJsonObject, tryParseJson } from '../../base/json.ts';
import { MAX_LINE_BYTES } from '../../base/lines.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { RecordReader, SourceFormat } from './format.ts';
import { parseJsonLine } from './json-lines.ts';

function reader(): RecordReader {
  let open: { line: number; text: string; scanner: ObjectScanner } | undefined;

  const close = (unfinished: boolean): SourceRecord[] => {
    if (!open) return [];
    const { line, text } = open;
    const value = tryParseJson(text);
    open = undefined;
    return [
      isJsonObject(value) ? { line, value } : { line, damage: 'not valid JSON', text, unfinished },
    ];
  };

  return {
    read(line) {
      if (line.tooLong) return [...close(false), ...parseJsonLine(line)];
      // No printer leaves a nested object unindented, so a brace in the margin means that the last record was torn.
      const records =
        open && (line.text === '{' || open.text.length > MAX_LINE_BYTES) ? close(false) : [];
      for (let start = open ? 0 : line.text.indexOf('{'); start >= 0;) {
        open ??= { line: line.number, text: '', scanner: new ObjectScanner() };
        const end = open.scanner.end(line.text, start);
        open.text += end < 0 ? `${line.text.slice(start)}\n` : line.text.slice(start, end);
        if (end < 0) break;
        records.push(...close(false));
        start = line.text.indexOf('{', end);
      }
      return records;
    },
    end: () => close(true),
  };
}

/** A transcript that `jq` or an editor has pretty-printed, or wrapped in an array. */
export const jsonDocumentFormat: SourceFormat = {
  recognises: (head) => /^\s*(?:\[\s*\{|\{[ \t\r]*\n\s*")/.test(head),
  reader,
};
