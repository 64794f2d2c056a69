import { isJsonObject, type JsonObject } from '../base/json.ts';
import type { Policy } from './policy.ts';
import { Redactor } from './redactor.ts';

type Visit = (text: string, field: string) => string;

/** Our own enumerations and ids. A user's word such as "error" must not change them. */
const STRUCTURE = new Set([
  'agent',
  'anchor',
  'category',
  'kind',
  'media',
  'outcome',
  'role',
  'startedBy',
  'subagentIds',
  'threadId',
  'timestamp',
  'via',
]);
/** These hold a tool's JSON, in which every key and value is the user's. */
const FOREIGN = new Set(['input', 'detail']);

function mapList(list: unknown[], visit: Visit, field: string, foreign: boolean): unknown[] {
  // A patch is a list of lines, and a private key spans several of them.
  if (field === 'lines' && list.length > 0 && list.every((line) => typeof line === 'string')) {
    const text = list.join('\n');
    const visited = visit(text, '');
    return visited === text ? list : visited.split('\n');
  }
  // A command's arguments may be a list, with a flag in one item and its value in the next.
  const mapped = list.map((item, index) => {
    const before = index > 0 ? list[index - 1] : undefined;
    return mapValue(
      item,
      visit,
      typeof before === 'string' && before.startsWith('--') ? before : field,
      foreign,
    );
  });
  return mapped.every((item, index) => item === list[index]) ? list : mapped;
}

function mapObject(object: JsonObject, visit: Visit, foreign: boolean): JsonObject {
  let changes: Map<string, [string, unknown]> | undefined;
  for (const key of Object.keys(object)) {
    if (!foreign && (STRUCTURE.has(key) || (key === 'type' && object.kind === 'event'))) continue;
    const [child, name] = [object[key], foreign ? visit(key, '') : key];
    const mapped = mapValue(child, visit, key, foreign || FOREIGN.has(key));
    if (name !== key || mapped !== child) (changes ??= new Map()).set(key, [name, mapped]);
  }
  return changes
    ? Object.fromEntries(Object.entries(object).map((entry) => changes.get(entry[0]) ?? entry))
    : object;
}

function mapValue(value: unknown, visit: Visit, field: string, foreign: boolean): unknown {
  if (typeof value === 'string') return visit(value, field);
  if (Array.isArray(value)) return mapList(value, visit, field, foreign);
  return isJsonObject(value) ? mapObject(value, visit, foreign) : value;
}

/**
 * One of our values with every text in it replaced. A field added later is covered without being listed. Only what
 * changes is copied.
 */
export function mapTexts<Value>(value: Value, visit: Visit): Value {
  return mapValue(value, visit, '', false) as Value;
}

export function studyTexts(redactor: Redactor, value: unknown): void {
  mapTexts(value, (text, field) => {
    redactor.study(text, field);
    return text;
  });
}

/** Redacts a value that is no part of a session. */
export function redactValue<Value>(
  value: Value,
  policy: Policy,
  onRemove?: (kind: string) => void,
): Value {
  const redactor = new Redactor(policy);
  studyTexts(redactor, value);
  return redactor.isNeeded
    ? mapTexts(value, (text, field) => redactor.redact(text, field, onRemove))
    : value;
}
