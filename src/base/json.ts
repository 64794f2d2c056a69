export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value, or undefined when the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

export function asObject(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export const MAX_NESTING = 100;

/** `JSON.parse` takes any depth, but code that walks its result would overflow the stack. */
export function limitNesting(value: unknown, depth = MAX_NESTING): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return `[nested more than ${MAX_NESTING} levels deep]`;
  if (Array.isArray(value)) return value.map((child) => limitNesting(child, depth - 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, limitNesting(child, depth - 1)]),
  );
}

export function unicodeEscape(character: string): string {
  const digits = character.charCodeAt(0).toString(16).padStart(4, '0');
  return `\\u${digits}`;
}

/** JSON that is safe on a terminal. `JSON.stringify` does not escape the controls above 0x7e. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, unicodeEscape);
}

export function prettyJson(value: unknown): string {
  return JSON.stringify(limitNesting(value ?? null), null, 2);
}
