import { stripAnsi } from '../../../base/ansi.ts';
import { commitsInLog } from '../../../base/git-output.ts';
import { type ShellStep, shellSteps } from '../../../base/shell-steps.ts';
import type { Commit } from '../../../model/commit.ts';

/** What git prints for a new commit: "[main 1a2b3c4] Its subject". */
const COMMITTED = /^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] (.+)$/gm;
/** A script can go on, and succeed, after git or a hook has said one of these. */
const NOT_COMMITTED = new RegExp(
  '^(?:nothing (?:added )?to commit|no changes added to commit|Aborting commit|' +
    'Author identity unknown|fatal: (?:not a git|failed to write|Unable to create|pathspec)|' +
    'error: (?:pathspec|Committing is not)|The following paths are ignored|' +
    'husky - .*(?:fail|exit))',
  'm',
);
const PUSH_FAILED =
  /^(?:error: failed to push|fatal: (?:The current branch|No configured push|unable to access|Could not read from remote))/m;
/** What may stand before a program's name. */
const PREFIX = /^(?:\w+=.*|if|then|else|do|env|command|time|sudo|[{!])$/s;
/** Such as `-m`, `-qam`, `-mText` or `--message=Text`. A message in the same word is captured. */
const MESSAGE_FLAG = /^(?:-[aqsnv]*m|--message(?:=|$))(.*)$/s;
const BARE_HASH = /^[0-9a-f]{7,40}$/gm;

interface GitStep extends ShellStep {
  /** Such as `commit`. The words are those that follow it. */
  verb: string;
}

function asGitStep(step: ShellStep): GitStep | undefined {
  const { words } = step;
  let position = words.findIndex((word) => !PREFIX.test(word));
  if (!/(?:^|[\\/])git(?:\.exe)?$/.test(words[position] ?? '')) return undefined;
  position += 1;
  while (words[position]?.startsWith('-')) {
    const takesValue = /^(?:-[Cc]|--git-dir|--work-tree)$/.test(words[position] ?? '');
    position += takesValue ? 2 : 1;
  }
  return { ...step, verb: words[position] ?? '', words: words.slice(position + 1) };
}

function isCommitting({ verb, words }: GitStep): boolean {
  return verb === 'commit' && !words.some((word) => /^(?:--dry-run|--help|-h)$/.test(word));
}

/** Empty when the message is in a file, or is kept from the commit that is amended. */
function subjectOf({ words, input }: GitStep): string {
  const position = words.findIndex((word) => MESSAGE_FLAG.test(word));
  const attached = MESSAGE_FLAG.exec(words[position] ?? '')?.[1];
  const message = attached === '' ? words[position + 1] : (attached ?? input);
  // Git joins the lines of the first paragraph.
  const [paragraph = ''] = (message ?? '').trim().split(/\n\s*\n/);
  return paragraph.replace(/\s*\n\s*/g, ' ');
}

/** The commit that a step made, going by what the steps after it printed. */
function quietCommit(step: GitStep, later: GitStep[], output: string): Commit | undefined {
  const subject = subjectOf(step);
  const logStep = later.find(({ verb }) => verb === 'log' || verb === 'show');
  const logged = logStep ? commitsInLog(output) : [];
  const isLast = !later.some(isCommitting);
  const hasFailed = NOT_COMMITTED.test(output);

  const named = logged.find((commit) => commit.subject === subject);
  if (named && !(hasFailed && isLast)) return { hash: named.hash, subject };
  if (hasFailed) return undefined;
  // The shell fills in a message such as "Release $VERSION", so only the log has its words.
  const isSubjectKnown = subject !== '' && !/[$`]/.test(subject);
  const [newest] = logged;
  if (newest && isLast && !isSubjectKnown) return { hash: newest.hash, subject: newest.subject };

  const asksForHash = later.some(({ verb }) => verb === 'rev-parse' || verb === 'log');
  const hashes = asksForHash && isLast ? (output.match(BARE_HASH) ?? []) : [];
  const isOnlyVariable = /^\$\{?\w+\}?$/.test(subject);
  return { hash: hashes.length === 1 ? hashes[0] : '', subject: isOnlyVariable ? '' : subject };
}

/** The commits that a command made. `recordedHash` is the agent's own record of the last one. */
export function commitsIn(command: string, printed: string, recordedHash?: string): Commit[] {
  const mayCommit = /\bgit\b/.test(command) && /\b(?:commit|cherry-pick|revert)\b/.test(command);
  if (!mayCommit && !recordedHash) return [];
  const output = stripAnsi(printed);
  const announced = [...output.matchAll(COMMITTED)].map(([, hash = '', subject = '']): Commit => ({
    hash,
    subject,
  }));
  const steps = shellSteps(command).flatMap((step) => asGitStep(step) ?? []);

  const commits: Commit[] = [];
  for (const [position, step] of steps.entries()) {
    if (!isCommitting(step)) continue;
    const isQuiet = step.words.some((word) => /^(?:--quiet|-[asnv]*q[asnvm]*)$/.test(word));
    const ownAnnouncement = isQuiet ? undefined : announced.shift();
    const commit = ownAnnouncement ?? quietCommit(step, steps.slice(position + 1), output);
    if (commit) commits.push(step.words.includes('--amend') ? { ...commit, amends: true } : commit);
  }
  // A loop, a cherry-pick or a revert announces commits that no step accounts for.
  commits.push(...announced);

  if (!recordedHash) return commits;
  const isRecorded = ({ hash }: Commit): boolean => hash.startsWith(recordedHash.slice(0, 7));
  if (commits.some(isRecorded)) return commits;
  const last = commits.at(-1);
  if (last?.hash === '') return commits.with(-1, { ...last, hash: recordedHash });
  return [...commits, { hash: recordedHash, subject: '' }];
}

/** Whether a command failed only at its push, which it does not come to unless it has committed. */
export function reachedPush(command: string, printed: string): boolean {
  return PUSH_FAILED.test(printed) && /\bcommit\b[^]*&&\s*git\b.*\bpush\b/.test(command);
}
