import { isJsonObject, type JsonObject } from '../base/json.ts';
import type { SpillFile } from '../base/spill-file.ts';

const SPILL_FILE = Symbol('spill file');
const SPILL_INDEX = Symbol('spill index');

interface Spilled {
  [SPILL_FILE]: SpillFile;
  [SPILL_INDEX]: number;
}

/** The fields of items, results and call views that hold nearly all of a session's bytes. */
const BULKY_FIELDS = ['input', 'text', 'detail', 'parts', 'revisions'];
/** Shorter values take no more memory than the getters that would replace them. */
const SHORTEST_SPILLED_JSON = 150;

function spilledField(field: string): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Spilled): unknown {
      const fields = this[SPILL_FILE].get(this[SPILL_INDEX]) as JsonObject;
      return fields[field];
    },
  };
}

const GETTERS = new Map(BULKY_FIELDS.map((field) => [field, spilledField(field)]));

/** The spill file that holds some of a value, or some of its result. */
export function spillFileOf(value: object): SpillFile | undefined {
  const spilledValue = value as Partial<Spilled> & { result?: Partial<Spilled> };
  return spilledValue[SPILL_FILE] ?? spilledValue.result?.[SPILL_FILE];
}

/**
 * An equal value whose bulky fields are read from a file each time that they are used. That lets a
 * session larger than memory pass through the same code as any other. Without a file, it is the
 * value itself.
 */
export function spilled<Value extends object>(file: SpillFile | undefined, value: Value): Value {
  if (!file || SPILL_FILE in value) return value;
  const fields = Object.entries(value) as [string, unknown][];
  const bulkyFields = fields.filter(([name]) => GETTERS.has(name));
  const json = JSON.stringify(Object.fromEntries(bulkyFields));
  const isWorthSpilling = json.length >= SHORTEST_SPILLED_JSON;

  const light: JsonObject = {};
  for (const [name, field] of fields) {
    const getter = GETTERS.get(name);
    if (getter && isWorthSpilling) Object.defineProperty(light, name, getter);
    else if (name === 'result' && isJsonObject(field)) light[name] = spilled(file, field);
    else light[name] = field;
  }
  if (isWorthSpilling) {
    Object.defineProperty(light, SPILL_FILE, { value: file });
    Object.defineProperty(light, SPILL_INDEX, { value: file.put(json) });
  }
  return light as Value;
}
