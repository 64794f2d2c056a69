import { isJsonObject, type JsonObject } from './json.ts';

/** Keeps values outside memory, as JSON. */
export interface Shelf {
  put(value: unknown): number;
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

export function shelfOf(value: object): Shelf | undefined {
  return (value as Partial<Shelved>)[SHELF];
}

/**
 * An equal value whose bulky fields are read from a shelf each time that they are used. That lets a session larger than
 * memory pass through the same code as any other. Without a shelf, it is the value itself.
 */
export function shelved<Value extends object>(shelf: Shelf | undefined, value: Value): Value {
  if (!shelf || shelfOf(value)) return value;
  const [light, bulk]: [JsonObject, JsonObject] = [{}, {}];
  for (const [key, field] of Object.entries(value) as [string, unknown][]) {
    const accessor = BULKY.get(key);
    if (accessor) {
      Object.defineProperty(light, key, accessor);
      bulk[key] = field;
    } else light[key] = key === 'result' && isJsonObject(field) ? shelved(shelf, field) : field;
  }
  if (Object.keys(bulk).length === 0) return light as Value;
  return Object.defineProperties(light, { [SHELF]: { value: shelf }, [PLACE]: { value: shelf.put(bulk) } }) as Value;
}
