import { prettyJson } from '../../base/json.ts';
import type { Part, PartRole } from '../../model/parts.ts';
import type {
  CallResult,
  Command,
  EventType,
  Item,
  ItemBase,
  Outcome,
  Prompt,
  SessionEvent,
  ToolCall,
} from '../../model/session.ts';

/** An item that has no anchor, time or turn yet. */
export type Draft<Placed extends Item = Item> = Placed extends Item
  ? Omit<Placed, keyof ItemBase>
  : never;

export interface ResultContent {
  kind: 'result';
  callId: string;
  outcome: Outcome;
  result: Omit<CallResult, 'anchor' | 'timestamp'>;
  /** What the user typed when refusing the call. It becomes a prompt of its own. */
  feedback?: string;
}

/** One thing that an entry says. A draft becomes an item. The others complete an earlier item. */
export type EntryContent =
  | Draft
  | ResultContent
  | { kind: 'command-output'; text: string }
  /** Text given to the model: a command's expansion, a skill's body, or other context. */
  | { kind: 'injected'; text: string; callId?: string }
  | { kind: 'compact-summary'; text: string }
  /** Something attached to the prompt before it. */
  | { kind: 'prompt-context'; part: Part }
  | { kind: 'permission-mode'; mode: string };

export function prompt(text: string, via: Prompt['via'] = 'typed'): Draft<Prompt> {
  return { kind: 'prompt', text, media: [], via, context: [] };
}

export function command(name: string, args: string): Draft<Command> {
  return { kind: 'command', name, args: args.trim(), media: [], output: '', expansion: '' };
}

export function toolCall(
  call: Pick<ToolCall, 'id' | 'name' | 'category' | 'input'>,
): Draft<ToolCall> {
  return { kind: 'call', ...call, outcome: 'unanswered', subagentIds: [] };
}

type EventExtras = Partial<Pick<SessionEvent, 'failed' | 'url' | 'subagentId' | 'parts'>>;

export function event(
  type: EventType,
  label: string,
  summary = '',
  extras: EventExtras = {},
): Draft<SessionEvent> {
  return { kind: 'event', type, label, summary, failed: false, parts: [], ...extras };
}

/** Shows a record, or a piece of one, that its agent's reader does not understand. */
export function notUnderstood(what: string, value: unknown): Draft<SessionEvent> {
  const json: Part = { kind: 'code', language: 'json', text: prettyJson(value), role: 'output' };
  return event('unknown', 'Not understood', what, { parts: [json] });
}

/** One part, or none when there is no text. */
export function textParts(
  kind: 'markdown' | 'text' | 'terminal',
  text: unknown,
  role: PartRole = 'output',
): Part[] {
  return typeof text === 'string' && text.trim() !== '' ? [{ kind, text, role }] : [];
}

/** The permission mode is repeated on many records, and is not something that they say. */
export function withoutMode(contents: readonly EntryContent[]): EntryContent[] {
  return contents.filter(({ kind }) => kind !== 'permission-mode');
}
