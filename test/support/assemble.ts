import { readSession } from '../../src/agents/read-session.ts';
import { scanSource } from '../../src/archive/sources/scan.ts';
import { turnItems } from '../../src/model/session.ts';
import { wordsOf } from '../../src/session/display/items.ts';
import { writeTree } from './files.ts';

/** Assembles the one session that some files hold. */
export function assemble(files) {
  return readSession({
    id: files.id ?? 'one',
    files: scanSource(writeTree(files.files?.() ?? files)).files,
  });
}

/** A thread's turns, each as a list of what its items say. */
export function storyOf(thread) {
  const say = (item) =>
    item.kind === 'call'
      ? `${item.name}:${item.outcome}`
      : item.kind === 'event'
        ? `(${item.label})`
        : wordsOf(item);
  return thread.turns.map((turn) => [
    ...(turn.abandoned ? ['abandoned'] : []),
    ...turnItems(turn).map(say),
  ]);
}
