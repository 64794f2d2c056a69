/** Astro hands a loader's failure back as a value. A page without its data must fail the build. */
export function entriesOf<Data>({
  entries,
  error,
}: {
  entries?: { data: Data }[];
  error?: Error;
}): Data[] {
  if (!entries) throw causeOf(error);
  return entries.map(({ data }) => data);
}

export function entryOf<Data>({ entry, error }: { entry?: { data: Data }; error?: Error }): Data {
  if (!entry) throw causeOf(error);
  return entry.data;
}

export function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error('This site has no such page.');
  return value;
}

function causeOf(error: Error | undefined): Error {
  return error?.cause instanceof Error
    ? error.cause
    : (error ?? new Error('A collection gave nothing.'));
}
