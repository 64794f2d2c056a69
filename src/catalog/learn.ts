import { readSession } from '../agents/read-session.ts';
import type { SessionInput } from '../model/input.ts';
import type { Learned } from '../redact/policy.ts';
import { Redactor } from '../redact/redactor.ts';
import { studySession } from '../redact/study.ts';
import type { CatalogOptions } from './options.ts';
import { readingLimits } from './read.ts';

/** The secrets and identities that some sessions give away. They are only ever kept in memory. */
export async function learnFrom(
  sessions: readonly SessionInput[],
  { policy, settings, progress }: Pick<CatalogOptions, 'policy' | 'settings' | 'progress'>,
): Promise<Learned> {
  const redactor = new Redactor(policy);
  for (const [index, input] of sessions.entries()) {
    const { session } = await readSession(input, readingLimits(input, settings));
    studySession(redactor, session, policy);
    progress?.('Studying', index + 1, sessions.length);
  }
  return redactor.learned;
}
