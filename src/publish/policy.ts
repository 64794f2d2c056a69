import { basename } from 'node:path';
import { unique } from '../base/collections.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Input } from '../model/input.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { Policy } from '../redact/policy.ts';
import { userNamesIn } from '../redact/rules/identity.ts';

export interface SharingFlags {
  includeImages?: boolean;
  includeConfig?: boolean;
  includeNotes?: boolean;
  thinking?: boolean;
  toolOutput?: boolean;
}

/** `all` is the private catalog: a name that one session's paths give away is masked in every other too. */
export function publicPolicy(all: Catalog, home: string, flags: SharingFlags): Policy {
  if (!all.policy.enabled) {
    throw new UserError('What is public is always redacted.', {
      hint: 'Drop --no-redact, or redact.enabled in the config. To keep one value, add it to redact.allow.',
      exitCode: ExitCode.Usage,
    });
  }
  const own = all.input.sample ? [] : [basename(home)];
  const userNames = unique([
    ...own,
    ...all.sessions.flatMap(({ cwd = '' }) => userNamesIn(cwd)),
  ]).sort();
  const {
    includeImages: images = false,
    includeConfig: config = false,
    includeNotes: notes = false,
    thinking = true,
    toolOutput = true,
  } = flags;
  return { ...all.policy, sharing: { userNames, images, config, notes, thinking, toolOutput } };
}

/** The input with only some sessions. A catalog of it knows nothing of the others, not even in its totals. */
export function narrowInput(input: Input, sessions: readonly SessionSummary[]): Input {
  const ids = new Set(sessions.map(({ id }) => id));
  return { ...input, sessions: input.sessions.filter(({ id }) => ids.has(id)), histories: [] };
}
