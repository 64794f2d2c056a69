import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import { stringPool } from '../../base/text.ts';
import type { Item, Session, Thread, Turn } from '../../model/session.ts';
import { spilled } from '../../session/spill.ts';

// A session's turns are stored as a run of rows. Each is short, however long a turn is.

/** Begins a thread, begins a turn, or adds items to the last turn. */
type Row = { thread: Omit<Thread, 'turns'> } | { turn: Omit<Turn, 'items'> } | Item[];

const ROW_LENGTH = 250_000;

export function* rowsOf({ threads }: Session): Generator<string> {
  for (const { turns, ...thread } of threads) {
    yield JSON.stringify({ thread } satisfies Row);
    for (const { items, ...turn } of turns) {
      yield JSON.stringify({ turn } satisfies Row);
      let held = '';
      for (const item of items) {
        held += `${held && ','}${JSON.stringify(item)}`;
        if (held.length < ROW_LENGTH && item !== items.at(-1)) continue;
        yield `[${held}]`;
        held = '';
      }
    }
  }
}

/** Gives the function that makes an item take as little memory as it can. */
function lightener(spillFile: SpillFile): <Kept extends Item>(item: Kept) => Kept {
  const shared = stringPool();
  return (item) => {
    const facts = Object.entries(item.facts).map(
      ([name, text]: [string, string]) => [name, shared(text)] as const,
    );
    return spilled(spillFile, {
      ...item,
      anchor: shared(item.anchor),
      facts: Object.fromEntries(facts),
    });
  };
}

export function* threadsFrom(
  rows: Iterable<unknown>,
  spillFile: SpillFile | undefined,
): Steps<Thread[]> {
  const kept = spillFile ? lightener(spillFile) : <Kept>(item: Kept): Kept => item;
  const threads: Thread[] = [];
  for (const row of rows as Iterable<Row>) {
    const turns = threads.at(-1)?.turns;
    if (Array.isArray(row)) for (const item of row) turns?.at(-1)?.items.push(kept(item));
    else if ('thread' in row) threads.push({ ...row.thread, turns: [] });
    else turns?.push({ ...row.turn, opener: row.turn.opener && kept(row.turn.opener), items: [] });
    yield;
  }
  return threads;
}
