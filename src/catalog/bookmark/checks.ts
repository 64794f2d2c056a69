import { shortHash } from '../../base/hash.ts';
import { type FileRole, filesOf, type SessionInput, stateOf } from '../../model/input.ts';
import { turnHash } from '../../session/display/hashes.ts';
import { callIdsOf } from '../../session/entries/calls.ts';
import type { KeptEntry } from '../../session/entries/entry.ts';
import type { Bookmark } from './bookmark.ts';
import { entryIdSides, turnSides } from './cut.ts';
import type { ReadingTask } from './reading.ts';
import type { Skimmed } from './skimmed.ts';

// A new record can touch a closed turn through a record that was read, or one that was skipped.
// The first shows in `closedHash`, and the second in `namesIn`.

export function fileStates(input: SessionInput, role: FileRole): string[] {
  return filesOf(input, role).map((file) => `${stateOf(file)} ${file.path}`);
}

/** Covers the skipped lines, and all that a skim makes of the rest of the closed turns. */
export function closedHash(skimmed: Skimmed, { input, salt }: ReadingTask): string {
  const { cut, reading, skippedHash, responses } = skimmed;
  const turns = reading.session.threads.flatMap((thread) => turnSides(cut, thread).closed);
  const closed = [
    turns.map(turnHash),
    responses.closed,
    entryIdSides(cut, reading.entryIds).closed,
  ];
  // A new secret may be anywhere, and a new upload may be an image that is shown already.
  const reachesAll = [reading.plain?.secrets, fileStates(input, 'attachment')];
  return shortHash(salt, skippedHash, JSON.stringify([closed, reachesAll]));
}

/** All by which a later entry could continue these, answer them, or prove to be a copy of one. */
export function namesIn(entries: readonly KeptEntry[]): string[] {
  const names = entries.flatMap(({ id, threadId, timestamp, facts, contents }) => [
    id,
    facts.responseId,
    id && timestamp && contents.length > 0 ? `${threadId} ${timestamp}` : undefined,
    ...contents.flatMap(callIdsOf),
  ]);
  return names.filter((name) => name !== undefined);
}

/** Whether the open turns follow from the closed ones, and have nothing else to do with them. */
export function staysApart({ cut, reading, entries }: Skimmed, names: Bookmark['names']): boolean {
  const [main, ...subagents] = reading.session.threads;
  const [first] = main ? turnSides(cut, main).open : [];
  if (first?.opener?.facts.recordId !== cut.promptId || first.abandoned) return false;

  // The call that started such a subagent may be among those that were skipped.
  const open = subagents.filter(({ id }) => !cut.subagents.includes(id));
  if (open.some(({ subagent }) => !subagent?.startedBy)) return false;

  const parents = entries.open.filter(({ id }) => id !== cut.promptId).map((one) => one.parentId);
  const named = new Set([...namesIn(entries.open), ...parents, reading.rewoundTo]);
  return !names.some((name) => named.has(name));
}
