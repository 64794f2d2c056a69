import type { Catalog } from '../catalog/catalog.ts';
import type { CSV_TABLES } from '../config/choices.ts';
import type { Exported } from './exporter.ts';
import { entriesJson } from './json-shapes/session.ts';

export type Row = Record<string, string | number | undefined>;
type TableName = (typeof CSV_TABLES)[number];

/** The flat tables that CSV and SQLite share. */
export const COLUMNS: Record<TableName, string[]> = {
  messages: [
    'session_id',
    'id',
    'thread',
    'turn',
    'role',
    'timestamp',
    'model',
    'abandoned',
    'text',
  ],
  tools: ['session_id', 'message_id', 'call_id', 'timestamp', 'name', 'outcome', 'input', 'output'],
  usage: [
    'session_id',
    'thread',
    'timestamp',
    'model',
    'input',
    'output',
    'cache_creation',
    'cache_read',
    'cost_usd',
  ],
};

/** One session's share of each table, made when it is asked for. */
export function tablesOf(
  catalog: Catalog,
  { summary: { id: session_id }, opened }: Exported,
): Record<TableName, () => Row[]> {
  let made: ReturnType<typeof entriesJson> | undefined;
  const entries = (): NonNullable<typeof made> => (made ??= entriesJson(opened));
  return {
    messages: () =>
      entries().map(({ id, thread, turn, role, timestamp, model, abandoned, text, tool }) => ({
        session_id,
        id,
        thread,
        turn,
        role,
        timestamp,
        model,
        abandoned: Number(abandoned),
        text: tool?.name ?? text,
      })),
    tools: () =>
      entries().flatMap(({ id: message_id, timestamp, tool }) => {
        if (!tool) return [];
        const { id: call_id, name, outcome, input, output } = tool;
        return {
          session_id,
          message_id,
          call_id,
          timestamp,
          name,
          outcome,
          input: JSON.stringify(input),
          output,
        };
      }),
    // From the catalog, so that a response which a fork copied is in one session's rows only.
    usage: () =>
      catalog
        .links()
        .responsesOf(session_id)
        .map(({ threadId: thread, timestamp, model, tokens, costUsd, unpriced }) => {
          const { input, output, cacheCreation: cache_creation, cacheRead: cache_read } = tokens;
          const cost_usd = unpriced ? undefined : costUsd;
          return {
            session_id,
            thread,
            timestamp,
            model,
            input,
            output,
            cache_creation,
            cache_read,
            cost_usd,
          };
        }),
  };
}
