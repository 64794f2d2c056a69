import { ensure } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { branchesOf, type Item, type Turn, turnItems } from '../../model/session.ts';
import { startingTurns } from './numbered-turns.ts';
import type { OpenSession } from './open-session.ts';
import { sliceItems } from './pages.ts';

// A session mostly grows at its end. By these hashes, each stage tells what it has done before.

export interface PageHash {
  file: string;
  hash: string;
}

const hashes = new WeakMap<Item | Turn, string>();

export function itemHash(item: Item): string {
  return ensure(hashes, item, () => shortHash(JSON.stringify(item)));
}

export function turnHash(turn: Turn): string {
  return ensure(hashes, turn, () => {
    const shape = JSON.stringify({ ...turn, opener: turn.opener !== undefined, items: [] });
    return shortHash(shape, turnItems(turn).map(itemHash).join());
  });
}

/** For a turn that was stored with its hashes. */
export function rememberHashes(turn: Turn, hash: string, itemHashes: readonly string[]): void {
  hashes.set(turn, hash);
  for (const [position, item] of turnItems(turn).entries()) {
    const held = itemHashes[position];
    if (held !== undefined) hashes.set(item, held);
  }
}

/**
 * Each covers the turns on a page, and the earlier ones of its thread too, since a to-do list is
 * shown as what changed in it.
 */
export function pageHashes({ session, layout }: OpenSession): PageHash[] {
  const { agent, cwd, worktree, threads } = session;
  // Paths are shown from the root of the project, which these decide.
  const place = JSON.stringify([agent, cwd, worktree, branchesOf(threads)]);
  const startedIn = startingTurns(session);
  const upTo = new Map<Turn | undefined, string>();
  for (const { id, turns } of threads) {
    let hash = shortHash(place, id, String(startedIn.get(id)));
    for (const turn of turns) {
      hash = shortHash(hash, turnHash(turn));
      upTo.set(turn, hash);
    }
  }

  return layout.pages.map(({ file, slices }) => {
    const anchors = slices.flatMap(sliceItems).map(({ anchor }) => anchor);
    return { file, hash: shortHash(upTo.get(slices.at(-1)?.turn) ?? '', anchors.join()) };
  });
}
