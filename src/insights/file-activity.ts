import { shortHash } from '../base/hash.ts';
import { shorten } from '../base/text.ts';
import type { FileEvent, FileTouch } from '../model/file.ts';
import type { Part } from '../model/parts.ts';
import { wordsOf } from '../session/display/items.ts';
import { type OpenSession, placedCalls, requestsOf } from '../session/display/open-session.ts';
import { linkTo } from './item-links.ts';

/** What a change did, and why. */
export interface FileChange {
  key: string;
  prompt: string;
  part?: Part;
}

/** A search can list thousands of files, of which nobody looked at more than the first. */
const SEARCH_RESULTS = 50;

export function isChange({ action }: FileTouch): boolean {
  return action === 'edit' || action === 'write';
}

export function fileEventsOf(opened: OpenSession): FileEvent[] {
  return placedCalls(opened.session.threads).flatMap(({ item }) =>
    opened
      .viewOf(item)
      .files.slice(0, SEARCH_RESULTS)
      .map((touch) => ({ ...linkTo(opened, item), ...touch })),
  );
}

export function* fileChangesOf(opened: OpenSession): Generator<FileChange> {
  const requests = requestsOf(opened.session.threads);
  for (const { item, turn } of placedCalls(opened.session.threads)) {
    if (!opened.viewOf(item).files.some(isChange)) continue;
    const { parts } = opened.viewOf(item);
    const part = parts.find(({ kind }) => kind === 'diff' || kind === 'code') ?? parts[0];
    yield {
      key: linkTo(opened, item).key,
      prompt: shorten(wordsOf(requests.get(turn)), 600),
      part,
    };
  }
}

export function changeEventsOf(opened: OpenSession, events: readonly FileEvent[]): FileEvent[] {
  const hashes = new Map<string, string>();
  for (const change of fileChangesOf(opened)) {
    hashes.set(change.key, shortHash(JSON.stringify(change)));
  }
  return events.filter(isChange).map((event) => ({ ...event, hash: hashes.get(event.key) }));
}
