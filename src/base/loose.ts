import * as z from 'zod';

// Transcripts are unversioned, so a field of an unexpected type counts as absent and never costs its record.

export function lenient<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

export const looseText = lenient(z.string());
export const looseNumber = lenient(z.number());
export const looseFlag = lenient(z.boolean());
