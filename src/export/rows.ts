import type { Catalog } from '../catalog/catalog.ts';
import type { EntryJson } from './json-shapes/public-types.ts';

// The rows that CSV and SQLite share.

export type Row = Record<string, string | number | undefined>;

export function messageRow(sessionId: string, entry: EntryJson): Row {
  return {
    session_id: sessionId,
    id: entry.id,
    thread: entry.thread,
    turn: entry.turn,
    role: entry.role,
    timestamp: entry.timestamp,
    model: entry.model,
    abandoned: Number(entry.abandoned),
    text: entry.tool?.name ?? entry.text,
  };
}

/** One row for a call, and none for any other entry. */
export function toolRows(sessionId: string, { id, timestamp, tool }: EntryJson): Row[] {
  if (!tool) return [];
  const row = {
    session_id: sessionId,
    message_id: id,
    call_id: tool.id,
    timestamp,
    name: tool.name,
    outcome: tool.outcome,
    input: JSON.stringify(tool.input),
    output: tool.output,
  };
  return [row];
}

/** From the catalog, so that a response which a fork copied is in one session's rows only. */
export function usageRows(sessionId: string, catalog: Catalog): Row[] {
  const responses = catalog.links().responsesOf(sessionId);
  return responses.map(({ threadId, timestamp, model, tokens, costUsd, unpriced }) => ({
    session_id: sessionId,
    thread: threadId,
    timestamp,
    model,
    input: tokens.input,
    output: tokens.output,
    cache_creation: tokens.cacheCreation,
    cache_read: tokens.cacheRead,
    cost_usd: unpriced ? undefined : costUsd,
  }));
}
