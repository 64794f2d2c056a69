import * as z from 'zod';
import { configSchema } from './schema.ts';

export interface ConfigKey {
  /** With dots between tables: `redact.words`. */
  name: string;
  /** The environment variable that sets it. */
  variable: string;
  type: string;
  description: string;
  fallback: unknown;
}

function unwrapped(schema: z.ZodType): z.ZodType {
  const wraps =
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodPrefault;
  return wraps ? unwrapped(schema.unwrap() as z.ZodType) : schema;
}

function keysOf(table: z.ZodObject, prefix: string): ConfigKey[] {
  return Object.entries<z.ZodType>(table.shape).flatMap(([key, schema]) => {
    const inner = unwrapped(schema);
    const name = prefix + key;
    if (inner instanceof z.ZodObject) return keysOf(inner, `${name}.`);
    const variable = `SCROLLBACK_${name}`.replaceAll('.', '_').toUpperCase();
    return {
      name,
      variable,
      type: inner instanceof z.ZodEnum ? inner.options.join(', ') : inner.def.type,
      description: schema.description ?? '',
      fallback: schema instanceof z.ZodDefault ? schema.def.defaultValue : undefined,
    };
  });
}

export const CONFIG_KEYS = keysOf(configSchema, '');
