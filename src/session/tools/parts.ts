import { prettyJson, tryParseJson } from '../../base/json.ts';
import type { Part, PartRole } from '../../model/parts.ts';

// Each of these gives no part when there is nothing to show.

export function prose(text: string | undefined, role: PartRole, label?: string): Part | undefined {
  return text?.trim() ? { kind: 'markdown', text, role, label } : undefined;
}

export function plain(text: string | undefined, role: PartRole = 'output'): Part | undefined {
  return text?.trim() ? { kind: 'text', text, role } : undefined;
}

export function code(
  text: string | undefined,
  language: string | undefined,
  role: PartRole,
): Part | undefined {
  return text ? { kind: 'code', text, language, role } : undefined;
}

export function terminal(text: string | undefined): Part | undefined {
  return text?.trim() ? { kind: 'terminal', text, role: 'output' } : undefined;
}

export function fields(
  values: Record<string, unknown>,
  role: PartRole = 'input',
): Part | undefined {
  const list = Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, value]) => ({
      name,
      value: typeof value === 'string' ? value : JSON.stringify(value),
    }));
  return list.length > 0 ? { kind: 'fields', fields: list, role } : undefined;
}

/** Parsing would round such a number, which may be an id. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** Output of no known form: indented when it is JSON, and otherwise as it is. */
export function anyOutput(text: string): Part | undefined {
  const value = /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
  if (value === undefined || LONG_NUMBER.test(text)) return terminal(text);
  return code(prettyJson(value), 'json', 'output');
}
