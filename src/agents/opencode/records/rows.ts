import { compareText } from '../../../base/collections.ts';
import { asNumber, asObject, type JsonObject } from '../../../base/json.ts';

// The database, an export and the older storage folders all hold the same three kinds of row: a
// session, its messages, and their parts.

export interface Row {
  id: string;
  /** Its fields, as an export has them. */
  info: JsonObject;
  /** What was stored, when that is no JSON object. */
  unreadable?: string;
}

export interface Message<Kind extends Row = Row> {
  row: Kind;
  parts: Kind[];
}

export interface SessionRows {
  row: Row;
  messages: Message[];
}

/** In milliseconds since the epoch, or 0 when it is not recorded. */
export function createdAt({ info }: Pick<Row, 'info'>): number {
  return asNumber(asObject(info.time).created) ?? 0;
}

export function byId(a: Row, b: Row): number {
  return compareText(a.id, b.id);
}

/** The clock in an id wraps round every two years, so the time comes first. */
export function inOrderOfMessages(a: Row, b: Row): number {
  return createdAt(a) - createdAt(b) || byId(a, b);
}

/** Whether a message is a reply that is still being written, or that a crash cut short. */
export function isUnfinished({ info }: Row): boolean {
  const hasEnded = asObject(info.time).completed !== undefined || info.error !== undefined;
  return info.role === 'assistant' && !hasEnded;
}
