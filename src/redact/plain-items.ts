import { shortHash } from '../base/hash.ts';
import { type Item, type Session, threadItems } from '../model/session.ts';
import { itemHash } from '../session/display/hashes.ts';
import type { Policy } from './policy.ts';
import type { Redactor } from './redactor.ts';
import { studyTexts, testTexts } from './walk.ts';

/** The items of a session that redaction left as they were. All fields are hashes. */
export interface PlainItems {
  policy: string;
  /** Of the secrets that the session gave away. */
  secrets: string;
  items: string[];
}

/**
 * Studies a session for private output, and gives the items that have something to remove. One that
 * was plain before is not studied again, and is searched only if there is a new secret.
 */
export function findItemsToRedact(
  redactor: Redactor,
  session: Session,
  policy: Policy,
  earlier: PlainItems | undefined,
): { toRedact: Set<Item>; plain: PlainItems } {
  const policyHash = shortHash(JSON.stringify(policy));
  const plainBefore = new Set(earlier?.policy === policyHash ? earlier.items : []);
  const wasPlain = (item: Item): boolean => plainBefore.has(itemHash(item));

  const threads = session.threads.map((thread) => ({ ...thread, turns: [] }));
  studyTexts(redactor, { ...session, threads });
  const items = session.threads.flatMap(threadItems);
  const toRedact = new Set(items.filter((item) => !wasPlain(item) && studyTexts(redactor, item)));

  const { secrets } = redactor.learned;
  const secretsHash = shortHash(JSON.stringify(secrets));
  const hasSameSecrets = secretsHash === earlier?.secrets;
  for (const item of secrets.length > 0 ? items : []) {
    if (toRedact.has(item) || (hasSameSecrets && wasPlain(item))) continue;
    if (testTexts(item, (text) => redactor.holdsLearned(text))) toRedact.add(item);
  }

  const plainHashes = items.filter((item) => !toRedact.has(item)).map(itemHash);
  return { toRedact, plain: { policy: policyHash, secrets: secretsHash, items: plainHashes } };
}
