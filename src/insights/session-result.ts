import { sumOf, unique } from '../base/collections.ts';
import { previewOf, withoutMarkdown } from '../base/without-markdown.ts';
import { isCall, type Item, threadItems, type Turn } from '../model/session.ts';
import type { SessionResult } from '../model/summary.ts';
import { splitFences } from '../session/display/code-blocks.ts';
import { foldTurn, wentWrong } from '../session/display/fold.ts';
import { wordsOf } from '../session/display/items.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { isChange } from './file-activity.ts';
import { commitsOf, pullRequestsOf } from './git-activity.ts';

const WORDS_LENGTH = 160;
const READ_LENGTH = 4000;
/** A heading such as "## Summary" and the rows of a table say little in one line. */
const HEADING_OR_ROW = /^(?:#{1,6} |\|).*$/gm;
const COMMENT = /<!--.*?-->/gs;
/** An answer shorter than this, such as "You're welcome!", gives way to an earlier one. */
const TELLING_LENGTH = 25;
const TURNS_SEARCHED = 5;

export function startOf(reply: Item | undefined): string {
  return wordsOf(reply).slice(0, READ_LENGTH);
}

export function proseOf(text: string): string {
  const prose = splitFences(text).flatMap((one) => (one.kind === 'text' ? one.text : []));
  return prose.join('\n').replace(HEADING_OR_ROW, '').replace(COMMENT, '');
}

export function gistOf(reply: Item | undefined): string {
  const text = startOf(reply);
  // An answer that is all one block of code is most often a document, with Markdown of its own.
  return previewOf(proseOf(text), WORDS_LENGTH) || previewOf(withoutMarkdown(text), WORDS_LENGTH);
}

function lastWordsOf(turns: readonly Turn[]): string {
  const isReply = ({ kind }: Item): boolean => kind === 'reply';
  const answers = turns.flatMap((turn) => foldTurn(turn).answer.find(isReply) ?? []);
  // A session that was cut off in its first turn has only remarks.
  const said = answers.length > 0 ? answers : turns.flatMap(({ items }) => items.filter(isReply));
  const gists = said.slice(-TURNS_SEARCHED).map(gistOf);
  return gists.findLast(({ length }) => length >= TELLING_LENGTH) ?? gists.at(-1) ?? '';
}

function endedInError(turns: readonly Turn[]): boolean {
  const isStep = (item: Item): boolean =>
    item.kind === 'event' ? item.type === 'api-error' && item.failed : item.kind !== 'thinking';
  const last = turns.findLast(({ items }) => items.some(isStep))?.items.findLast(isStep);
  return last?.kind === 'event' || (last?.kind === 'call' && wentWrong(last));
}

export function resultOf(opened: OpenSession): SessionResult {
  const { session, viewOf } = opened;
  const turns = session.threads[0]?.turns.filter(({ abandoned }) => !abandoned) ?? [];
  const calls = session.threads.flatMap(threadItems).filter(isCall);
  const changes = calls.flatMap((call) => viewOf(call).files).filter(isChange);
  const commits = commitsOf(opened).filter(({ amends }) => !amends);
  return {
    lastWords: lastWordsOf(turns),
    filesChanged: unique(changes.map(({ path }) => path)).length,
    added: sumOf(changes, ({ added = 0 }) => added),
    removed: sumOf(changes, ({ removed = 0 }) => removed),
    commits: unique(commits.map(({ hash, key }) => hash.slice(0, 7) || key)).length,
    pullRequests: pullRequestsOf(opened).length,
    failures: calls.filter(wentWrong).length,
    endedInError: endedInError(turns),
  };
}
