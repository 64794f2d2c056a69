import { safeJson } from '../base/json.ts';
import { recordsOf } from '../catalog/queries/records.ts';
import { documentOf } from './document.ts';
import type { Exporter } from './exporter.ts';

export const JSON_EXPORT = { format: 'scrollback', version: 1 } as const;

/** A list, an item at a time, so that no string has to hold a whole session. */
function* list(items: readonly unknown[], indent: number | undefined): Generator<string> {
  yield '[';
  const lineBreak = indent ? '\n' : '';
  for (const [position, item] of items.entries()) {
    const comma = position > 0 ? ',' : '';
    yield comma + lineBreak + safeJson(item, indent);
  }
  yield ']';
}

/** An object's JSON without its closing brace, so that more fields can follow. */
function unclosed(value: object, indent?: number): string {
  return safeJson(value, indent).slice(0, -1).trimEnd();
}

export const jsonExporter: Exporter = {
  extension: 'json',
  joinsSessions: true,
  async *write(sessions, { catalog, metadata, detailed, compact }) {
    const indent = compact ? undefined : 2;
    let separator = '';
    yield `${unclosed(JSON_EXPORT)},"sessions":[`;
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield `${separator}${unclosed(head, indent)},"entries":`;
      yield* list(entries, indent);
      if (detailed) {
        const hasCalls = entries.some(({ tool }) => tool);
        yield ',"records":';
        yield* list(await recordsOf(catalog, head.id, hasCalls), indent);
      }
      yield '}';
      separator = ',';
    }
    yield ']}\n';
  },
};

function jsonLine(value: object): string {
  return `${safeJson(value)}\n`;
}

/** One line for a session, and then one for each of its entries. */
export const jsonLinesExporter: Exporter = {
  extension: 'jsonl',
  joinsSessions: true,
  *write(sessions, { metadata }) {
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield jsonLine({ record: 'session', ...head });
      for (const entry of entries) yield jsonLine({ record: 'entry', session: head.id, ...entry });
    }
  },
};
