import { ensure, groupBy, unique } from '../base/collections.ts';
import { commitsInLog } from '../base/git-output.ts';
import { shellSteps } from '../base/shell-steps.ts';
import type { Commit } from '../model/commit.ts';
import type { ItemLink } from '../model/item-link.ts';
import { isCall, type Item, threadItems, type ToolCall } from '../model/session.ts';
import { type OpenSession, placedCalls } from '../session/display/open-session.ts';
import { commandOf } from './call-command.ts';
import { linkTo } from './item-links.ts';

export interface CommitEvent extends ItemLink, Commit {
  /** The commit on its forge, when the session names the repository. */
  forgeUrl?: string;
}

export interface PullRequestEvent extends ItemLink {
  name: string;
  /** Known when the session made it with `gh`. */
  title?: string;
  forgeUrl?: string;
}

// Both a session's summary and its insights ask for these.
const pullRequests = new WeakMap<OpenSession, PullRequestEvent[]>();
const commits = new WeakMap<OpenSession, CommitEvent[]>();

const PULL_REQUEST_URL = /https:\/\/[\w.-]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)/;
/** The line of `git push` that names the remote. */
const PUSHED_TO =
  /^To (?:https:\/\/|git@)?(github\.com|gitlab\.com|codeberg\.org)[:/]([\w./-]+?)(?:\.git)?$/m;

function pullRequestTitle(command: string): string | undefined {
  const creating = shellSteps(command).find(({ words }) =>
    words.join(' ').includes('gh pr create'),
  );
  const words = creating?.words.flatMap((word) => word.split(/(?<=^--title)=/)) ?? [];
  const flag = words.findIndex((word) => word === '--title' || word === '-t');
  return flag < 0 ? undefined : words[flag + 1];
}

function pullRequestIn(item: Item, opened: OpenSession): PullRequestEvent | undefined {
  if (item.kind === 'event' && item.type === 'pull-request') {
    const [, repository, number] = PULL_REQUEST_URL.exec(item.url ?? '') ?? [];
    const name = repository && number ? `${repository}#${number}` : item.summary;
    return { ...linkTo(opened, item), name, forgeUrl: item.url };
  }
  if (item.kind !== 'call' || item.category !== 'shell') return undefined;
  const command = commandOf(opened.viewOf(item)) ?? '';
  const match = command.includes('gh pr create') && PULL_REQUEST_URL.exec(item.result?.text ?? '');
  if (!match) return undefined;
  const [forgeUrl, repository = '', number = ''] = match;
  const name = `${repository}#${number}`;
  return { ...linkTo(opened, item), name, title: pullRequestTitle(command), forgeUrl };
}

/** Each once, where it first appears, and with its title if any mention has that. */
export function distinctPullRequests(mentions: readonly PullRequestEvent[]): PullRequestEvent[] {
  return [...groupBy(mentions, ({ name }) => name).values()].flatMap((same) => {
    const title = same.find((one) => one.title)?.title;
    return same.slice(0, 1).map((first) => ({ ...first, title }));
  });
}

export function pullRequestsOf(opened: OpenSession): PullRequestEvent[] {
  return ensure(pullRequests, opened, () => {
    const items = opened.session.threads.flatMap(threadItems);
    return distinctPullRequests(items.flatMap((item) => pullRequestIn(item, opened) ?? []));
  });
}

function pushedTo({ category, result }: ToolCall): string | undefined {
  if (category !== 'shell' || !result) return undefined;
  const [, host, repository] = PUSHED_TO.exec(result.text) ?? [];
  return host && repository ? `https://${host}/${repository}` : undefined;
}

/** The repository's address, when every push and pull request of the session names the same one. */
function forgeOf(opened: OpenSession): string | undefined {
  const pushed = placedCalls(opened.session.threads).flatMap(({ item }) => pushedTo(item) ?? []);
  const requested = pullRequestsOf(opened).flatMap(
    ({ forgeUrl = '' }) => /^(https:.+)\/pull\/\d+$/.exec(forgeUrl)?.[1] ?? [],
  );
  const forges = unique([...pushed, ...requested]);
  return forges.length === 1 ? forges[0] : undefined;
}

/** How many later commands are searched for a log that shows a quiet commit. */
const LOG_REACH = 40;

/** The hash that a later command's log gives for a subject, before any other commit takes it. */
function hashFromLater(subject: string, later: ToolCall[], { viewOf }: OpenSession): string {
  for (const call of later) {
    if (viewOf(call).commits.some((next) => next.amends ?? next.subject === subject)) break;
    const text = call.result?.text ?? '';
    if (subject === '' || !text.includes(subject)) continue;
    const logged = commitsInLog(text).find((commit) => commit.subject === subject);
    if (logged) return logged.hash;
  }
  return '';
}

function findCommits(opened: OpenSession): CommitEvent[] {
  const made: CommitEvent[] = [];
  for (const thread of opened.session.threads) {
    const calls = threadItems(thread)
      .filter(isCall)
      .filter((call) => call.category === 'shell' || opened.viewOf(call).commits.length > 0);
    let previous: { subject: string; branch?: string } | undefined;
    for (const [position, call] of calls.entries()) {
      for (const [index, commit] of opened.viewOf(call).commits.entries()) {
        // An amendment may be of a commit that was made elsewhere, and then replaces none here.
        const { branch } = call.facts;
        const amended = commit.amends && previous?.branch === branch ? previous : undefined;
        const subject = commit.subject || (amended?.subject ?? '');
        const later = calls.slice(position + 1, position + 1 + LOG_REACH);
        const hash = commit.hash || hashFromLater(subject, later, opened);
        const link = linkTo(opened, call);
        made.push({ ...link, key: `${link.key} ${index}`, hash, subject, amends: amended && true });
        previous = { subject, branch };
      }
    }
  }
  const forge = made.length > 0 ? forgeOf(opened) : undefined;
  return made.map((commit) => {
    const forgeUrl = forge && commit.hash ? `${forge}/commit/${commit.hash}` : undefined;
    return { ...commit, forgeUrl };
  });
}

export function commitsOf(opened: OpenSession): CommitEvent[] {
  return ensure(commits, opened, () => findCommits(opened));
}
