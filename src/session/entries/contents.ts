import { prettyJson } from '../../base/json.ts';
import type { Part, PartRole } from '../../model/parts.ts';
import type { CallResult, EventType, Item, ItemBase, SessionEvent } from '../../model/session.ts';
import type { MediaStore } from './media.ts';

/** An item that has no place in a thread yet. */
export type Draft<Placed extends Item = Item> = Placed extends Item
  ? Omit<Placed, keyof ItemBase>
  : never;

/** What a line says. Most become items; the others complete an earlier one. */
export type Happening =
  | Draft
  | {
      kind: 'result';
      callId: string;
      denied: boolean;
      result: Omit<CallResult, 'anchor' | 'timestamp'>;
    }
  | { kind: 'command-output'; text: string }
  /** Text given to the model: a command's expansion, a skill's body, or other context. */
  | { kind: 'injected'; text: string; callId?: string }
  | { kind: 'compact-summary'; text: string }
  /** Something attached to the prompt before it. */
  | { kind: 'prompt-context'; part: Part }
  | { kind: 'permission-mode'; mode: string };

/** What the readers of single lines share. */
export interface LineContext {
  media: MediaStore;
  /** Counts the line as one that is not understood. */
  unknown(reason: string): void;
}

type EventExtras = Partial<Pick<SessionEvent, 'failed' | 'url' | 'agentId' | 'parts'>>;

export function event(
  type: EventType,
  label: string,
  summary = '',
  extras: EventExtras = {},
): Draft<SessionEvent> {
  return { kind: 'event', type, label, summary, failed: false, parts: [], ...extras };
}

/** One part, or none when there is no text. */
export function textParts(
  kind: 'markdown' | 'text' | 'terminal',
  text: unknown,
  role: PartRole = 'output',
): Part[] {
  return typeof text === 'string' && text.trim() !== '' ? [{ kind, text, role }] : [];
}

export function unknownEvent(
  context: LineContext,
  what: string,
  value: unknown,
): Draft<SessionEvent> {
  context.unknown(what);
  const parts: Part[] = [
    { kind: 'code', language: 'json', text: prettyJson(value), role: 'output' },
  ];
  return event('unknown', 'Not understood', what, { parts });
}
