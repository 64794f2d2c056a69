import { readSession } from '../../src/agents/read-session.ts';
import { scanSource } from '../../src/archive/sources/scan.ts';
import { turnItems } from '../../src/model/session.ts';
import { wordsOf } from '../../src/session/display/items.ts';
import { writeTree } from './files.ts';

/** Assembles one session, from a transcript or from `{ 'relative/path': content }`. */
export function assemble(session) {
  const folder = writeTree(session.files?.() ?? session);
  return readSession({ id: session.id ?? 'one', files: scanSource(folder).files });
}

function say(item) {
  if (item.kind === 'call') return `${item.name}:${item.outcome}`;
  if (item.kind === 'event') return `(${item.label})`;
  return wordsOf(item);
}

/** A thread's turns, each as a list of what its items say. */
export function storyOf(thread) {
  return thread.turns.map((turn) => {
    const said = turnItems(turn).map(say);
    return turn.abandoned ? ['abandoned', ...said] : said;
  });
}

/** The story of a session's main thread. */
export async function mainStory(files) {
  const { session } = await assemble(files);
  return storyOf(session.threads[0]);
}
