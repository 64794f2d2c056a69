import { safeJson } from '../base/json.ts';
import { recordsOf } from '../catalog/queries/records.ts';
import type { Exported, Exporter } from './exporter.ts';
import type { Session } from './json-shapes/public-types.ts';
import { sessionJson } from './json-shapes/session.ts';

export const JSON_EXPORT = { format: 'scrollback', version: 1 } as const;

type Bare = Pick<Session, 'id' | 'title' | 'subagents' | 'entries'>;

/** A session as the structured formats have it. */
export function documentOf({ summary, opened }: Exported, metadata: boolean): Session | Bare {
  const session = sessionJson(summary, opened);
  if (metadata) return session;
  const { id, title, subagents, entries } = session;
  return {
    id,
    title,
    subagents,
    entries: entries.map(({ timestamp: _time, model: _model, ...entry }) => entry),
  };
}

/** A list, an item at a time, so that no string has to hold a whole session. */
function* list(items: readonly unknown[], indent: number | undefined): Generator<string> {
  yield '[';
  for (const [position, item] of items.entries())
    yield `${position > 0 ? ',' : ''}${indent ? '\n' : ''}${safeJson(item, indent)}`;
  yield ']';
}

export const jsonExporter: Exporter = {
  extension: 'json',
  joinsSessions: true,
  async *write(sessions, { catalog, metadata, detailed, compact }) {
    const indent = compact ? undefined : 2;
    let separator = '';
    yield `${safeJson(JSON_EXPORT).slice(0, -1)},"sessions":[`;
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield `${separator}${safeJson(head, indent).slice(0, -1).trimEnd()},"entries":`;
      yield* list(entries, indent);
      if (detailed) {
        yield ',"records":';
        yield* list(
          await recordsOf(
            catalog,
            head.id,
            entries.some(({ tool }) => tool),
          ),
          indent,
        );
      }
      yield '}';
      separator = ',';
    }
    yield ']}\n';
  },
};

/** One line for a session, and then one for each of its entries. */
export const jsonLinesExporter: Exporter = {
  extension: 'jsonl',
  joinsSessions: true,
  *write(sessions, { metadata }) {
    for (const exported of sessions) {
      const { entries, ...head } = documentOf(exported, metadata);
      yield `${safeJson({ record: 'session', ...head })}\n`;
      for (const entry of entries)
        yield `${safeJson({ record: 'entry', session: head.id, ...entry })}\n`;
    }
  },
};
