import { groupBy, unique } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { shorten } from '../base/text.ts';
import type { Commit } from '../model/commit.ts';
import type { FileEvent, FileTouch } from '../model/file.ts';
import type { ItemLink } from '../model/item-link.ts';
import type { Part } from '../model/parts.ts';
import { wordsOf } from '../session/display/items.ts';
import {
  type OpenSession,
  placedCalls,
  placedItems,
  requestsOf,
} from '../session/display/open-session.ts';
import { linkTo } from './failures.ts';

/** What a change did, and why. */
export interface FileChange {
  key: string;
  prompt: string;
  part?: Part;
}

export interface CommitEvent extends ItemLink, Commit {
  /** The commit on its forge, when the session names the repository. */
  forgeUrl?: string;
}

export interface PullRequestEvent extends ItemLink {
  name: string;
  forgeUrl?: string;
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
  for (const change of fileChangesOf(opened))
    hashes.set(change.key, shortHash(JSON.stringify(change)));
  return events.filter(isChange).map((event) => ({ ...event, hash: hashes.get(event.key) }));
}

export function pullRequestsOf(opened: OpenSession): PullRequestEvent[] {
  const found = placedItems(opened.session.threads).flatMap(({ item }) => {
    if (item.kind === 'event' && item.type === 'pull-request')
      return { item, name: item.summary, forgeUrl: item.url };
    if (
      item.kind !== 'call' ||
      !opened
        .viewOf(item)
        .parts.some(
          (part) =>
            part.kind === 'code' && part.role === 'command' && part.text.includes('gh pr create'),
        )
    )
      return [];
    const [forgeUrl, repository, number] =
      /https:\/\/[\w.-]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)/.exec(item.result?.text ?? '') ?? [];
    return forgeUrl ? { item, name: `${repository ?? ''}#${number ?? ''}`, forgeUrl } : [];
  });
  const firsts = [...groupBy(found, ({ name }) => name).values()].flatMap(([first]) => first ?? []);
  return firsts.map(({ item, name, forgeUrl }) => ({ ...linkTo(opened, item), name, forgeUrl }));
}

/** The repository's address, when every push and pull request of the session names the same one. */
function forgeOf(opened: OpenSession): string | undefined {
  const pushed = placedCalls(opened.session.threads).flatMap(({ item }) => {
    const [, host, repository] =
      /^To (?:https:\/\/|git@)?(github\.com|gitlab\.com|codeberg\.org)[:/]([\w./-]+?)(?:\.git)?$/m.exec(
        item.category === 'shell' ? (item.result?.text ?? '') : '',
      ) ?? [];
    return host && repository ? `https://${host}/${repository}` : [];
  });
  const requested = pullRequestsOf(opened).flatMap(
    ({ forgeUrl }) => /^(https:.+)\/pull\/\d+$/.exec(forgeUrl ?? '')?.[1] ?? [],
  );
  const forges = unique([...pushed, ...requested]);
  return forges.length === 1 ? forges[0] : undefined;
}

export function commitsOf(opened: OpenSession): CommitEvent[] {
  const made = placedCalls(opened.session.threads).flatMap(({ item }) =>
    opened
      .viewOf(item)
      .commits.map((commit) => ({ ...linkTo(opened, item), key: commit.hash, ...commit })),
  );
  const forge = made.length > 0 ? forgeOf(opened) : undefined;
  return made.map((commit) => ({ ...commit, forgeUrl: forge && `${forge}/commit/${commit.hash}` }));
}
