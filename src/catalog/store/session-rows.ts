import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import { stringPool } from '../../base/text.ts';
import type { Item, Thread, Turn } from '../../model/session.ts';
import { rememberHash } from '../../session/display/hashes.ts';
import { spilled } from '../../session/spill.ts';

// A turn is stored under its hash, as a run of rows. Each is short, however long the turn is.

/** Begins a turn, or adds items to it. */
type Row = Omit<Turn, 'items'> | Item[];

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

export function* rowsOf({ items, ...turn }: Turn): Generator<string> {
  yield JSON.stringify(turn satisfies Row);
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
    const turn = rowAt(hash, 0) as Omit<Turn, 'items'>;
    const items: Item[] = [];
    for (let position = 1; position < rowCount; position++) {
      for (const item of rowAt(hash, position) as Item[]) items.push(compact(item));
      yield;
    }
    return rememberHash({ ...turn, opener: turn.opener && compact(turn.opener), items }, hash);
  }

  const threads: Thread[] = [];
  for (const thread of stored) {
    const turns: Turn[] = [];
    for (const key of thread.turns) turns.push(yield* turnFrom(key));
    threads.push({ ...thread, turns });
  }
  return threads;
}
