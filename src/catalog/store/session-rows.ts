import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import { stringPool } from '../../base/text.ts';
import type { Item, Session, Thread, Turn } from '../../model/session.ts';
import { spilled } from '../../session/spill.ts';

// A session's turns are stored as a run of rows. Each is short, however long a turn is.

/** Begins a thread, begins a turn, or adds items to the last turn. */
type Row = { thread: Omit<Thread, 'turns'> } | { turn: Omit<Turn, 'items'> } | Item[];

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

export function* rowsOf({ threads }: Session): Generator<string> {
  for (const { turns, ...thread } of threads) {
    yield JSON.stringify({ thread } satisfies Row);
    for (const { items, ...turn } of turns) {
      yield JSON.stringify({ turn } satisfies Row);
      yield* itemRows(items);
    }
  }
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
  rows: Iterable<unknown>,
  spillFile: SpillFile | undefined,
): Steps<Thread[]> {
  const compact = compactor(spillFile);
  const threads: Thread[] = [];
  let turns: Turn[] = [];
  let items: Item[] = [];
  for (const row of rows as Iterable<Row>) {
    if (Array.isArray(row)) {
      for (const item of row) items.push(compact(item));
    } else if ('thread' in row) {
      turns = [];
      threads.push({ ...row.thread, turns });
    } else {
      items = [];
      const { opener } = row.turn;
      turns.push({ ...row.turn, opener: opener && compact(opener), items });
    }
    yield;
  }
  return threads;
}
