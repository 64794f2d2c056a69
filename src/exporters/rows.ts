import { entriesJson } from '../api/session.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { UsageRow } from '../catalog/link.ts';
import { groupBy } from '../model/collections.ts';
import type { CSV_TABLES } from '../model/choices.ts';
import type { Exported } from './exporter.ts';

export type Row = Record<string, string | number | undefined>;
type TableName = (typeof CSV_TABLES)[number];

/** The flat tables that CSV and SQLite share. */
export const COLUMNS: Record<TableName, string[]> = {
  messages: ['session_id', 'id', 'thread', 'turn', 'role', 'timestamp', 'model', 'abandoned', 'text'],
  tools: ['session_id', 'message_id', 'call_id', 'timestamp', 'name', 'outcome', 'input', 'output'],
  usage: ['session_id', 'thread', 'timestamp', 'model', 'input', 'output', 'cache_creation', 'cache_read', 'cost_usd'],
};

export function rowMaker(catalog: Catalog): (exported: Exported, table: TableName) => Row[] {
  let usage: Map<string, UsageRow[]> | undefined;
  return ({ summary: { id: session_id }, opened }, table) => {
    if (table === 'usage') {
      // From the catalog, so that a response which a fork copied is in one session's rows only.
      usage ??= groupBy(catalog.usage(), ({ sessionId }) => sessionId);
      return (usage.get(session_id) ?? []).map(({ threadId: thread, timestamp, model, tokens, costUsd, unpriced }) => {
        const { input, output, cacheCreation: cache_creation, cacheRead: cache_read } = tokens;
        return {
          session_id,
          thread,
          timestamp,
          model,
          input,
          output,
          cache_creation,
          cache_read,
          cost_usd: unpriced ? undefined : costUsd,
        };
      });
    }
    return entriesJson(opened).flatMap(({ id, thread, turn, role, timestamp, model, abandoned, text, tool }): Row[] => {
      if (table === 'messages')
        return [
          {
            session_id,
            id,
            thread,
            turn,
            role,
            timestamp,
            model,
            abandoned: Number(abandoned),
            text: tool?.name ?? text,
          },
        ];
      return tool
        ? [
            {
              session_id,
              message_id: id,
              call_id: tool.id,
              timestamp,
              name: tool.name,
              outcome: tool.outcome,
              input: JSON.stringify(tool.input),
              output: tool.output,
            },
          ]
        : [];
    });
  };
}
