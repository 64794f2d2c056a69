import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Machine } from '../config/settings.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { Policy } from '../redact/policy.ts';
import { knownIdentities } from './known-identities.ts';

export interface SharingFlags {
  includeImages?: boolean;
  includeConfig?: boolean;
  includeNotes?: boolean;
  includeMarks?: boolean;
  thinking?: boolean;
  toolOutput?: boolean;
}

/** What is asked of an output that may be public, however the asking is spelt. */
interface Request extends SharingFlags {
  public?: boolean;
  all?: boolean;
}

/** The rule for public output that a request breaks, if any. Each caller words it its own way. */
export function brokenRule(
  request: Request,
  choosesSessions: boolean,
): 'nothingChosen' | 'omitsInPrivate' | undefined {
  if (request.public) return request.all || choosesSessions ? undefined : 'nothingChosen';
  const omits = request.thinking === false || request.toolOutput === false;
  return omits ? 'omitsInPrivate' : undefined;
}

/** `all` is the private catalog, so that a name from any session's path is masked in them all. */
export function publicPolicy(
  all: Catalog,
  machine: Machine,
  flags: SharingFlags,
  chosen: readonly SessionSummary[] = all.sessions,
): Policy {
  if (!all.policy.enabled) {
    throw new UserError('What is public is always redacted.', {
      hint:
        'Drop --no-redact, or redact.enabled in the config. ' +
        'To keep one value, add it to redact.allow.',
      exitCode: ExitCode.Usage,
    });
  }
  const sharing = {
    identities: knownIdentities(all, chosen, machine),
    images: flags.includeImages ?? false,
    config: flags.includeConfig ?? false,
    notes: flags.includeNotes ?? false,
    marks: flags.includeMarks ?? false,
    thinking: flags.thinking ?? true,
    toolOutput: flags.toolOutput ?? true,
  };
  return { ...all.policy, sharing };
}
