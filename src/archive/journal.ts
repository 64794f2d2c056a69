import * as z from 'zod';
import { isSafeRelativePath } from '../base/safe-path.ts';
import { FILE_ROLES } from '../model/input.ts';

// The lines of `journal.jsonl`, as docs/archive.md describes them. Every later version of
// Scrollback must be able to read them.

const relativePath = z.string().refine(isSafeRelativePath);

/** One version of a file. A transcript that only grows has a single one. */
const generationSchema = z.object({
  /** From the archive's root. */
  blob: relativePath,
  /** How much of the blob is committed. A crash can leave more. */
  blobBytes: z.int().nonnegative(),
  bytes: z.int().nonnegative(),
  sha256: z.string(),
  modified: z.iso.datetime(),
});

const fileSchema = z.object({
  type: z.literal('file'),
  path: z.string(),
  relativePath,
  role: z.enum(FILE_ROLES),
  sessionId: z.string().optional(),
  cwd: z.string().optional(),
  /** The sources through which it was found. */
  sources: z.array(z.string()),
  /** The state of the source file when it was last captured. */
  seen: z.string(),
  generations: z.array(generationSchema).min(1),
});

const forgetSchema = z.object({
  type: z.literal('forget'),
  sessions: z.array(z.string()),
  /** Hashes of the paths, absolute or relative, of files that name no session. */
  files: z.array(z.string()),
  /** Spans of the prompt history, for one project (a hash of its path) or for all. */
  prompts: z.array(z.object({ project: z.string().optional(), from: z.number(), to: z.number() })),
});

/** Every command checks every line. Compiled, the schema reads a long journal twice as fast. */
export const journalLineSchema = z.compile(
  z.discriminatedUnion('type', [fileSchema, forgetSchema]),
);

export type Generation = z.infer<typeof generationSchema>;
export type HeldFile = z.infer<typeof fileSchema>;
export type Forgetting = z.infer<typeof forgetSchema>;
export type JournalLine = z.infer<typeof journalLineSchema>;
