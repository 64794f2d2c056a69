import * as z from 'zod';
import { isSafeRelativePath } from '../../base/safe-path.ts';
import { FILE_ROLES } from '../../model/input.ts';
import { worktreeSchema } from '../../model/worktree.ts';

// What an archive records, as docs/archive-format.md describes it. Every later version of
// Scrollback must be able to read these. Format 1 had the fields that are not marked.

/** One version of a file. A transcript that only grows has a single one. */
const generationSchema = z.object({
  /** From the archive's root. */
  blob: z.string().regex(/^files\/[0-9a-f]{2}\/[0-9a-f]{16}\/\d+-[\w.@-]*$/),
  /** How much of the blob is committed. A crash can leave more. */
  blobBytes: z.int().nonnegative(),
  bytes: z.int().nonnegative(),
  sha256: z.string(),
  modified: z.iso.datetime(),
  /** Format 2. For configuration, when the file came to lie at its path. */
  placed: z.iso.datetime().optional(),
  /** Format 2. It is what could be read of a damaged blob. */
  incomplete: z.boolean().optional(),
});

const fileSchema = z.object({
  type: z.literal('file'),
  /** Format 2. Of two records of one thing, the higher counts. */
  revision: z.int().optional(),
  path: z.string(),
  relativePath: z.string().refine(isSafeRelativePath),
  role: z.enum(FILE_ROLES),
  sessionId: z.string().optional(),
  cwd: z.string().optional(),
  /** Format 2. The linked worktree that `cwd` lay in. Null when it was seen to lie in none. */
  worktree: worktreeSchema.nullish(),
  /** Format 2. The agent that recognised a transcript when it was last captured. */
  agent: z.string().optional(),
  /** Format 2. The file of many sessions that this is one piece of. */
  container: z.string().optional(),
  /** Format 2. For a copy from another archive, a hash of its path in the first that held it. */
  origin: z.string().optional(),
  /** The sources through which it was found. */
  sources: z.array(z.string()),
  /** Format 2. It was once found with no source named. */
  discovered: z.boolean().optional(),
  /** The state of the source file when it was last captured. */
  seen: z.string(),
  /** Format 2. For a history of prompts, stands for the removals that it has been through. */
  filter: z.string().optional(),
  generations: z.array(generationSchema).min(1),
});

const forgetSchema = z.object({
  type: z.literal('forget'),
  sessions: z.array(z.string()),
  /** Hashes of the paths, absolute or relative, of files that name no session. */
  files: z.array(z.string()),
  /** Spans of the prompt history, for one project (a hash of its path) or for all. */
  prompts: z.array(z.object({ project: z.string().optional(), from: z.number(), to: z.number() })),
  /** Format 2, which writes these in place of spans. Hashes of single prompts. */
  promptKeys: z.array(z.string()).optional(),
  /** Format 2. Hashes of the sources that it took from. */
  sources: z.array(z.string()).optional(),
});

/** Format 2. An archive has one such record at most. */
const expirySchema = z.object({
  type: z.literal('expiry'),
  revision: z.int().optional(),
  /** Those that their sources may still have. They are left alone while their files are as seen. */
  sessions: z.array(
    z.object({
      id: z.string(),
      ended: z.number(),
      files: z.array(z.object({ path: z.string(), seen: z.string() })),
      sources: z.array(z.string()),
    }),
  ),
  /** What was pasted into the prompts that expired. */
  attachments: z.array(z.object({ path: z.string(), seen: z.string() })),
  /** Each keeps no prompt from before a time, but those of the spared sessions. */
  histories: z.array(
    z.object({ path: z.string(), before: z.number(), spared: z.array(z.string()) }),
  ),
  /** Hashes of the sources that it took from. */
  sources: z.array(z.string()),
});

/** Format 2. What a new folder says of itself until its first blob is whole. */
export const begunSchema = fileSchema.omit({ generations: true });

/** Every command checks every record. Compiled, the schema reads a long journal twice as fast. */
export const recordSchema = z.compile(
  z.discriminatedUnion('type', [fileSchema, forgetSchema, expirySchema]),
);

export type Generation = z.infer<typeof generationSchema>;
export type HeldFile = z.infer<typeof fileSchema>;
export type Forgetting = z.infer<typeof forgetSchema>;
export type Expiry = z.infer<typeof expirySchema>;
export type ArchiveRecord = z.infer<typeof recordSchema>;
