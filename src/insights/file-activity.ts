import { shortHash } from '../base/hash.ts';
import type { FileEvent, FileTouch } from '../model/file.ts';
import type { Part } from '../model/parts.ts';
import type { Revision } from '../model/revision.ts';
import type { ToolCall } from '../model/session.ts';
import { type OpenSession, placedCalls } from '../session/display/open-session.ts';
import { itemHash } from '../session/display/hashes.ts';
import type { Reason } from './change-reasons.ts';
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

/** A `FileChange` that is made only if it is not stored already. */
export interface HashedChange {
  key: string;
  hash: string;
  make: () => FileChange;
}

function changeOf({ viewOf }: OpenSession, call: ToolCall, touch: FileTouch): Partial<FileChange> {
  const { revisions, parts } = viewOf(call);
  return {
    finishedAt: call.result?.timestamp,
    part: isChange(touch) ? partShowing(touch.path, parts) : undefined,
    revision: revisions.find(({ path }) => path === touch.path),
  };
}

/** What each call changed, and each file that a call read whole. */
export function fileChangesOf(
  opened: OpenSession,
  reasons: ReadonlyMap<ToolCall, Reason>,
): HashedChange[] {
  return [...reasons].flatMap(([call, reason]) => {
    const view = opened.viewOf(call);
    const isKept = (touch: FileTouch): boolean =>
      isChange(touch) || view.revisions.some(({ path }) => path === touch.path);
    return view.files.filter(isKept).map((touch) => {
      const key = changeKey({ key: linkTo(opened, call).key, path: touch.path });
      const hash = shortHash(key, itemHash(call), JSON.stringify(reason));
      return { key, hash, make: () => ({ key, ...reason, ...changeOf(opened, call, touch) }) };
    });
  });
}

/** The events for which a `FileChange` is stored, each with its hash. */
export function storedEventsOf(
  events: readonly FileEvent[],
  changes: readonly HashedChange[],
): FileEvent[] {
  const hashes = new Map(changes.map(({ key, hash }) => [key, hash]));
  return events.flatMap((event) => {
    const hash = hashes.get(changeKey(event));
    return hash === undefined ? [] : { ...event, hash };
  });
}
