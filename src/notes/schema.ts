import * as z from 'zod';
import { RELEVANCES } from '../config/choices.ts';

/** People type a number or a date where text is meant, and YAML then gives one. */
const text = z.union([z.string(), z.number()]).transform(String);
const list = z
  .union([z.array(text), text.transform((one) => [one])])
  .nullish()
  .transform((items) => items ?? []);
const lineNumber = z.int().positive();

export const linesSchema = z
  .preprocess(
    (value) => {
      const [, first, last = first] =
        /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(text.safeParse(value).data ?? '') ?? [];
      return first ? [Number(first), Number(last)] : value;
    },
    z.tuple([lineNumber, lineNumber], 'expected a range such as 45-67'),
  )
  .refine(([first, last]) => first <= last, 'the first line comes after the last');

const referenceSchema = z.strictObject({
  file: z.string().min(1),
  lines: linesSchema.optional(),
  relevance: z.enum(RELEVANCES).default('context'),
  snippet: z.string().optional(),
  /** The folder that the snippet was read from, when the note's session worked in another. */
  checkout: z.string().optional(),
});

/** A note's front matter. Other keys are the user's own, and are left alone. */
export const frontMatterSchema = z.object({
  question: text.optional(),
  title: text.optional(),
  thesis: text.optional(),
  confidence: z.number('expected a number from 0 to 1').min(0).max(1).optional(),
  created: z
    .union(
      [z.iso.datetime({ offset: true, local: true }), z.iso.date()],
      'expected a date such as 2026-06-09',
    )
    .optional(),
  project: z.string().optional(),
  sessions: list,
  files_explored: list,
  files_changed: list,
  code_refs: z.array(referenceSchema).default([]),
});

export type FrontMatter = z.infer<typeof frontMatterSchema>;
export type CodeReference = z.infer<typeof referenceSchema>;

/** What is wrong with a note, and where. */
export class NoteFault extends Error {
  constructor(field: string, reason: string) {
    super(`${field}: ${reason}`);
  }
}
