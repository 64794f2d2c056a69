import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import { stringPool } from '../../base/text.ts';
import { type Item, type Thread, type Turn, turnItems } from '../../model/session.ts';
import { itemHash, rememberHashes } from '../../session/display/hashes.ts';
import { spilled } from '../../session/spill.ts';

// A turn is stored under its hash, as a run of rows. Each is short, however long the turn is.

/** A turn's first row. Each further one is a list of its items. */
type FirstRow = Omit<Turn, 'items'> & { itemHashes: string[] };

/** Where a turn's rows are. */
export type TurnKey = [hash: string, rowCount: number];
export type StoredThread = Omit<Thread, 'turns'> & { turns: TurnKey[] };

const ROW_LENGTH = 250_000;

function* itemRows(items: readonly Item[]): Generator<string> {
  let batch: string[] = [];
  let length = 0;
  for (const item of items) {
    const json = JSON.stringify(item);
    batch.push(json);
    length += json.length;
    if (length < ROW_LENGTH) continue;
    yield `[${batch.join(',')}]`;
    batch = [];
    length = 0;
  }
  if (batch.length > 0) yield `[${batch.join(',')}]`;
}

export function* rowsOf(turn: Turn): Generator<string> {
  const { items, ...head } = turn;
  const itemHashes = turnItems(turn).map(itemHash);
  yield JSON.stringify({ ...head, itemHashes } satisfies FirstRow);
  yield* itemRows(items);
}

/** With a spill file, gives a function that makes an item take as little memory as it can. */
function compactor(spillFile: SpillFile | undefined): <Kept extends Item>(item: Kept) => Kept {
  if (!spillFile) return (item) => item;
  const pooled = stringPool();
  return (item) => {
    const facts = Object.entries(item.facts).map(
      ([name, text]: [string, string]) => [name, pooled(text)] as const,
    );
    const anchor = pooled(item.anchor);
    return spilled(spillFile, { ...item, anchor, facts: Object.fromEntries(facts) });
  };
}

export function* threadsFrom(
  stored: readonly StoredThread[],
  rowAt: (hash: string, position: number) => unknown,
  spillFile: SpillFile | undefined,
): Steps<Thread[]> {
  const compact = compactor(spillFile);
  function* turnFrom([hash, rowCount]: TurnKey): Steps<Turn> {
    const { itemHashes, ...head } = rowAt(hash, 0) as FirstRow;
    const items: Item[] = [];
    for (let position = 1; position < rowCount; position++) {
      for (const item of rowAt(hash, position) as Item[]) items.push(compact(item));
      yield;
    }
    const turn = { ...head, opener: head.opener && compact(head.opener), items };
    rememberHashes(turn, hash, itemHashes);
    return turn;
  }

  const threads: Thread[] = [];
  for (const thread of stored) {
    const turns: Turn[] = [];
    for (const key of thread.turns) turns.push(yield* turnFrom(key));
    threads.push({ ...thread, turns });
  }
  return threads;
}
