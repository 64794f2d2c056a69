import { isJsonObject, type JsonObject } from './json.ts';

/** Keeps values outside memory, as JSON. */
export interface Shelf {
  put(json: string): number;
  get(place: number): unknown;
}

const PLACE = Symbol('place');
const SHELF = Symbol('shelf');

interface Shelved {
  [PLACE]: number;
  [SHELF]: Shelf;
}

/** The fields of items, results and call views that hold nearly all of a session's bytes. */
const BULKY = new Map(
  ['input', 'text', 'detail', 'parts'].map((key): [string, PropertyDescriptor] => [
    key,
    {
      enumerable: true,
      configurable: true,
      get(this: Shelved): unknown {
        return (this[SHELF].get(this[PLACE]) as JsonObject)[key];
      },
      set(this: Shelved, value: unknown): void {
        Object.defineProperty(this, key, { value, writable: true });
      },
    },
  ]),
);

/** Shorter values take no more memory than their place on a shelf would. */
const SHORTEST_JSON = 150;

/** The shelf that holds some of a value, or of its result. */
export function shelfOf(value: object): Shelf | undefined {
  const { [SHELF]: own, result } = value as Partial<Shelved> & { result?: Partial<Shelved> };
  return own ?? result?.[SHELF];
}

/**
 * An equal value whose bulky fields are read from a shelf each time that they are used. That lets a session larger than
 * memory pass through the same code as any other. Without a shelf, it is the value itself.
 */
export function shelved<Value extends object>(shelf: Shelf | undefined, value: Value): Value {
  if (!shelf || SHELF in value) return value;
  const fields = Object.entries(value) as [string, unknown][];
  const json = JSON.stringify(Object.fromEntries(fields.filter(([key]) => BULKY.has(key))));
  const isBulky = json.length >= SHORTEST_JSON;
  const light: JsonObject = {};
  for (const [key, field] of fields) {
    const accessor = isBulky && BULKY.get(key);
    if (accessor) Object.defineProperty(light, key, accessor);
    else light[key] = key === 'result' && isJsonObject(field) ? shelved(shelf, field) : field;
  }
  if (isBulky)
    Object.defineProperties(light, {
      [SHELF]: { value: shelf },
      [PLACE]: { value: shelf.put(json) },
    });
  return light as Value;
}
