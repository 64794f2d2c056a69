import { agentWithId } from '../agents/choose.ts';
import { ensure } from '../base/collections.ts';
import { type Item, type Session, threadItems, type Turn } from '../model/session.ts';
import { spilled, spillFileOf } from '../session/spill.ts';
import { findItemsToRedact, type PlainItems } from './plain-items.ts';
import type { Policy } from './policy.ts';
import { Redactor } from './redactor.ts';
import { readsFiles } from './rules/shell-reads.ts';
import { shellScripts } from './shell-scripts.ts';
import { studySession } from './study.ts';
import { sharedTurn } from './tiers.ts';
import { mapTexts } from './walk.ts';

/** Says what was removed and where, and never what it was. */
export interface Removal {
  kind: string;
  /** Absent when it was in the session's title, folder or the like. */
  anchor?: string;
  count: number;
}

/** They are found before redaction, which may change a command or the id of a process. */
function shellReadsOf(session: Session): Set<string> {
  const scriptsOf = shellScripts(session);
  const reads = session.threads
    .flatMap(threadItems)
    .filter((item) => scriptsOf(item).some(readsFiles));
  return new Set(reads.map(({ anchor }) => anchor));
}

/** `earlier` is what the last redaction of the session gave as `plain`. It only saves work. */
export function redactSession(
  session: Session,
  policy: Policy,
  earlier?: PlainItems,
): { session: Session; removals: Removal[]; plain?: PlainItems } {
  const redactor = new Redactor(policy);
  // What is public of one item depends on others, so there every item is redacted.
  const isPrivate = policy.enabled && !policy.sharing && !policy.learned;
  const { toRedact, plain } = isPrivate
    ? findItemsToRedact(redactor, session, policy, earlier)
    : {};
  if (policy.enabled && !isPrivate) studySession(redactor, session, policy);
  if (!redactor.isNeeded) return { session, removals: [], plain };

  const { toolkit } = agentWithId(session.agent.id);
  const shareRules = policy.sharing && {
    ...policy.sharing,
    toolkit,
    shellReads: shellReadsOf(session),
  };
  const removals = new Map<string, Removal>();
  const countRemoval = (kind: string, anchor: string | undefined): void => {
    const removal = ensure(removals, `${kind} ${anchor ?? ''}`, () => ({ kind, anchor, count: 0 }));
    removal.count += 1;
  };
  const redacted = <Value>(value: Value, anchor?: string): Value => {
    const onRemove = (kind: string): void => countRemoval(kind, anchor);
    return mapTexts(value, (text, field) => redactor.redact(text, field, onRemove));
  };
  const redactedItem = <Kept extends Item>(item: Kept): Kept => {
    if (toRedact && !toRedact.has(item)) return item;
    return spilled(spillFileOf(item), redacted(item, item.anchor));
  };
  const redactedTurn = ({ opener, items, ...rest }: Turn): Turn => {
    const turn = {
      ...rest,
      opener: opener && redactedItem(opener),
      items: items.map(redactedItem),
    };
    return shareRules ? sharedTurn(turn, shareRules) : turn;
  };

  // Linked files are found by these names, which no output shows.
  const { id, threads, linkedFiles, ...facts } = session;
  const result: Session = {
    id,
    linkedFiles,
    ...redacted(facts),
    threads: threads.map((thread) => ({
      id: thread.id,
      subagent: redacted(thread.subagent),
      turns: thread.turns.map(redactedTurn),
    })),
  };
  // Backups are whole files, which nobody chose to share.
  return {
    session: policy.sharing ? { ...result, backups: [] } : result,
    removals: [...removals.values()],
    plain,
  };
}
