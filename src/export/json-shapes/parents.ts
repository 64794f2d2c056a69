import { type Item, type Thread, threadItems, turnItems } from '../../model/session.ts';

/**
 * A transcript names a parent by its record. That may be a call's result, for which the call
 * stands, or a record that has no item, such as an empty thought. In the second case the parent is
 * the item before, and a later child of the same record, such as a prompt after a rewind, gets the
 * same one.
 */
function* parentsInThread(
  { turns }: Thread,
  starter: string | undefined,
): Generator<[item: Item, parent: string | undefined]> {
  const anchorOfRecord = new Map<string, string | undefined>();
  let previous: Item | undefined;
  let lastNotAbandoned = starter;

  for (const turn of turns) {
    for (const item of turnItems(turn)) {
      const { recordId, parentId } = item.facts;
      const sharesRecord = recordId !== undefined && recordId === previous?.facts.recordId;
      let parent = turn.abandoned ? (previous?.anchor ?? starter) : lastNotAbandoned;
      if (parentId !== undefined && !sharesRecord) {
        if (!anchorOfRecord.has(parentId)) anchorOfRecord.set(parentId, parent);
        parent = anchorOfRecord.get(parentId);
      }
      yield [item, parent];

      if (recordId !== undefined) anchorOfRecord.set(recordId, item.anchor);
      if (item.kind === 'call' && item.result) anchorOfRecord.set(item.result.anchor, item.anchor);
      if (!turn.abandoned) lastNotAbandoned = item.anchor;
      previous = item;
    }
  }
}

/**
 * For each item, the anchor of the one that it continues. That is always among the same threads.
 */
export function parentsOf(threads: readonly Thread[]): Map<Item, string | undefined> {
  const items = threads.flatMap(threadItems);
  const anchors = new Set<string | undefined>(items.map(({ anchor }) => anchor));
  const pairs = threads.flatMap((thread) => {
    const starter = thread.subagent?.startedBy?.anchor;
    return [...parentsInThread(thread, anchors.has(starter) ? starter : undefined)];
  });
  return new Map(pairs);
}
