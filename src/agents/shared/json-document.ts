import { ObjectScanner } from '../../base/json-scanner.ts';
import { isJsonObject, tryParseJson } from '../../base/json.ts';
import { MAX_LINE_LENGTH, type TextLine } from '../../base/lines.ts';
import type { SourceRecord } from '../../model/input.ts';
import type { Format, LineParser } from './format.ts';
import { tooLongRecord } from './json-lines.ts';

class DocumentParser implements LineParser<SourceRecord> {
  /** The object that has begun and not yet ended. */
  #open: { line: number; text: string; scanner: ObjectScanner } | undefined;

  read({ number, text, tooLong }: TextLine): SourceRecord[] {
    if (tooLong) return [...this.#close(), tooLongRecord(number)];
    // No printer leaves a nested object unindented, so a brace in the margin begins a new record.
    const isTorn = text === '{' || (this.#open?.text.length ?? 0) > MAX_LINE_LENGTH;
    const records = isTorn ? this.#close() : [];

    let start = this.#open ? 0 : text.indexOf('{');
    while (start >= 0) {
      this.#open ??= { line: number, text: '', scanner: new ObjectScanner() };
      const end = this.#open.scanner.end(text, start);
      if (end < 0) {
        this.#open.text += `${text.slice(start)}\n`;
        break;
      }
      this.#open.text += text.slice(start, end);
      records.push(...this.#close());
      start = text.indexOf('{', end);
    }
    return records;
  }

  end(): SourceRecord[] {
    return this.#close({ unfinished: true });
  }

  #close({ unfinished } = { unfinished: false }): SourceRecord[] {
    if (!this.#open) return [];
    const { line, text } = this.#open;
    this.#open = undefined;
    const value = tryParseJson(text);
    if (isJsonObject(value)) return [{ line, value }];
    return [{ line, damage: 'not valid JSON', text, unfinished }];
  }
}

/** A transcript that `jq` or an editor has pretty-printed, or wrapped in an array. */
export const jsonDocumentFormat: Format<SourceRecord> = {
  recognises: (head) => /^\s*(?:\[\s*\{|\{[ \t\r]*\n\s*")/.test(head),
  parser: () => new DocumentParser(),
};
