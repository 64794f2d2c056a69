/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Value, Key>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) ensure(groups, keyOf(value), () => []).push(value);
  return groups;
}

/** The value under a key, which is made and stored when there is none. */
export function ensure<Key, Value>(
  map: Pick<Map<Key, Value>, 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const held = map.get(key);
  if (held !== undefined) return held;
  const value = make();
  map.set(key, value);
  return value;
}

export function sumOf<Value>(values: Iterable<Value>, amountOf: (value: Value) => number): number {
  let sum = 0;
  for (const value of values) sum += amountOf(value);
  return sum;
}

/** The distinct values with their counts, the most frequent first. */
export function countValues<Value>(values: Iterable<Value>): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

export function unique<Value>(values: Iterable<Value>): Value[] {
  return [...new Set(values)];
}

/** The first value with each key. */
export function uniqueBy<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown,
): Value[] {
  return [...groupBy(values, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

export function chunks<Value>(values: readonly Value[], size: number): Value[][] {
  const result: Value[][] = [];
  for (let start = 0; start < values.length; start += size) {
    result.push(values.slice(start, start + size));
  }
  return result;
}

/** Collects values in order, and begins a new batch whenever the last has passed a length. */
export class LengthBatches<Value> {
  readonly batches: Value[][] = [];
  readonly #limit: number;
  #last: Value[] = [];
  #length = Infinity;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Gives the place at which the value was put. */
  add(value: Value, length: number): [batch: number, position: number] {
    if (this.#length > this.#limit) {
      this.#last = [];
      this.#length = 0;
      this.batches.push(this.#last);
    }
    this.#last.push(value);
    this.#length += length;
    return [this.batches.length - 1, this.#last.length - 1];
  }
}

/** Orders by code unit, so that output is the same in every locale. A missing value comes first. */
export function compareText(a: string | undefined = '', b: string | undefined = ''): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
