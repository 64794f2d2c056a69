import { shortHash } from '../base/hash.ts';
import type { FileEvent, FileTouch } from '../model/file.ts';
import type { Part } from '../model/parts.ts';
import type { Revision } from '../model/revision.ts';
import { type OpenSession, placedCalls } from '../session/display/open-session.ts';
import { type Reason, reasonsOf } from './change-reasons.ts';
import { linkTo } from './item-links.ts';

/** What a call did to one file, and why. */
export interface FileChange extends Reason {
  /** What `changeKey` gives. */
  key: string;
  finishedAt?: string;
  part?: Part;
  revision?: Revision;
}

/** A search can list thousands of files, of which nobody looked at more than the first. */
const SEARCH_RESULTS = 50;

export function isChange({ action }: FileTouch): boolean {
  return action === 'edit' || action === 'write';
}

export function changeKey({ key, path }: Pick<FileEvent, 'key' | 'path'>): string {
  return `${key} ${path}`;
}

function partShowing(path: string, parts: readonly Part[]): Part | undefined {
  const own = parts.find(({ file }) => file === path);
  return own ?? parts.find(({ kind }) => kind === 'diff' || kind === 'code') ?? parts[0];
}

export function fileEventsOf(opened: OpenSession): FileEvent[] {
  return placedCalls(opened.session.threads).flatMap(({ item }) =>
    opened
      .viewOf(item)
      .files.filter((touch, index) => index < SEARCH_RESULTS || isChange(touch))
      .map((touch) => ({ ...linkTo(opened, item), ...touch })),
  );
}

/** What each call changed, and each file that a call read whole. */
export function* fileChangesOf(opened: OpenSession): Generator<FileChange> {
  for (const [call, reason] of reasonsOf(opened.session.threads)) {
    const { files, revisions, parts } = opened.viewOf(call);
    for (const touch of files) {
      const { path } = touch;
      const revision = revisions.find((one) => one.path === path);
      if (!isChange(touch) && !revision) continue;
      yield {
        key: changeKey({ key: linkTo(opened, call).key, path }),
        ...reason,
        finishedAt: call.result?.timestamp,
        part: isChange(touch) ? partShowing(path, parts) : undefined,
        revision,
      };
    }
  }
}

/** The events for which a `FileChange` is stored, each with its hash. */
export function storedEventsOf(opened: OpenSession, events: readonly FileEvent[]): FileEvent[] {
  const hashes = new Map<string, string>();
  for (const change of fileChangesOf(opened)) {
    hashes.set(change.key, shortHash(JSON.stringify(change)));
  }
  return events.flatMap((event) => {
    const hash = hashes.get(changeKey(event));
    return hash === undefined ? [] : { ...event, hash };
  });
}
