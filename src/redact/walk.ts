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
const FIELD_LABELS = ['element', 'selector', 'name', 'label'];

function mapList(list: unknown[], visit: Visit, field: string, foreign: boolean): unknown[] {
  // A patch is a list of lines, and a private key spans several of them.
  if (field === 'lines' && list.length > 0 && list.every((line) => typeof line === 'string')) {
    const text = list.join('\n');
    const visited = visit(text, '');
    return visited === text ? list : visited.split('\n');
  }
  // A command's arguments may be a list, with a flag in one item and its value in the next.
  const mapped = list.map((item, index) => {
    const previous = list[index - 1];
    const followsFlag = typeof previous === 'string' && previous.startsWith('--');
    return mapValue(item, visit, followsFlag ? previous : field, foreign);
  });
  return mapped.every((item, index) => item === list[index]) ? list : mapped;
}

function isStructure(object: JsonObject, key: string): boolean {
  return STRUCTURE.has(key) || (key === 'type' && object.kind === 'event');
}

/** A browser tool names a form's field in one property, and gives what it types in another. */
function fieldName(object: JsonObject, key: string): string {
  if (key !== 'text' && key !== 'value') return key;
  const isLabel = (label: unknown): boolean =>
    typeof label === 'string' && label.length < 80 && /pass(?:word|phrase|code)/i.test(label);
  return FIELD_LABELS.some((name) => isLabel(object[name])) ? 'password' : key;
}

function mapObject(object: JsonObject, visit: Visit, foreign: boolean): JsonObject {
  const entries: [string, unknown][] = [];
  let hasChanged = false;
  for (const [key, value] of Object.entries(object)) {
    if (!foreign && isStructure(object, key)) {
      entries.push([key, value]);
      continue;
    }
    const newKey = foreign ? visit(key, '') : key;
    const field = foreign ? fieldName(object, key) : key;
    const newValue = mapValue(value, visit, field, foreign || FOREIGN.has(key));
    entries.push([newKey, newValue]);
    if (newKey !== key || newValue !== value) hasChanged = true;
  }
  return hasChanged ? Object.fromEntries(entries) : object;
}

function mapValue(value: unknown, visit: Visit, field: string, foreign: boolean): unknown {
  if (typeof value === 'string') return visit(value, field);
  if (Array.isArray(value)) return mapList(value, visit, field, foreign);
  return isJsonObject(value) ? mapObject(value, visit, foreign) : value;
}

/**
 * One of our values with every text in it replaced, so that a new field is covered without being
 * listed. Only what changes is copied, which keeps a large session from being in memory twice.
 */
export function mapTexts<Value>(value: Value, visit: Visit): Value {
  return mapValue(value, visit, '', false) as Value;
}

/** Puts every text of a value to a test, and says whether any passed. */
export function testTexts(value: unknown, test: (text: string, field: string) => boolean): boolean {
  let hasPassed = false;
  mapTexts(value, (text, field) => {
    if (test(text, field)) hasPassed = true;
    return text;
  });
  return hasPassed;
}

/** Says whether it found anything to remove. */
export function studyTexts(redactor: Redactor, value: unknown): boolean {
  return testTexts(value, (text, field) => redactor.study(text, field));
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
