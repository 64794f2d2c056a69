import { projectRelative } from '../agents/project-paths.ts';
import { countValues, groupBy, sumOf, unique } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { elapsedMs, HOUR_MS } from '../base/time.ts';
import type { Observation } from '../model/advice.ts';
import type { CallView } from '../model/call-view.ts';
import type { Correction, Failure } from '../model/failure.ts';
import type { FileEvent } from '../model/file.ts';
import { branchesOf, type FileBackup, isCall, type Item, threadItems } from '../model/session.ts';
import { isFailure } from '../session/display/fold.ts';
import { threadTitle, wordsOf } from '../session/display/items.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { pageFile } from '../session/display/pages.ts';
import { sessionFolder } from '../session/site-urls.ts';
import type { CallViews } from '../session/tools/describe.ts';
import { activeQuartersOf } from './activity.ts';
import { mendedCommandsIn } from './advice/commands.ts';
import { instructionsIn } from './advice/instructions.ts';
import { refusalsIn } from './advice/refusals.ts';
import { reasonsOf } from './change-reasons.ts';
import { correctionsOf, failuresOf } from './failures.ts';
import {
  fileChangesOf,
  fileEventsOf,
  type HashedChange,
  isChange,
  storedEventsOf,
} from './file-activity.ts';
import { type FormerPaths, formerPathsOf } from './former-paths.ts';
import {
  type CommitEvent,
  commitsOf,
  type PullRequestEvent,
  pullRequestsOf,
} from './git-activity.ts';

export interface ToolUse {
  tool: string;
  calls: number;
  errors: number;
  outcomes: Partial<Record<CallView['outcome'], number>>;
}

/** All that pages and commands about the whole archive need of a session, without loading it. */
export interface SessionInsights {
  failures: Failure[];
  corrections: Correction[];
  /** A hash of both lists, to see that they have changed. Absent when both are empty. */
  failuresHash?: string;
  /** What advice is made from, and a hash of that. The hash is absent when there is nothing. */
  observations: Observation[];
  observationsHash?: string;
  files: FileEvent[];
  /** Those of `files` that changed one, each with a hash of what it did. */
  changes: FileEvent[];
  /** Those that read the whole of one, with such a hash too. */
  wholeReads: FileEvent[];
  formerPaths: FormerPaths[];
  /** With paths relative to the project. */
  backups: FileBackup[];
  commits: CommitEvent[];
  pullRequests: PullRequestEvent[];
  /** From these, the days on which it was active can be told in any time zone. */
  activeQuarters: number[];
  tools: ToolUse[];
  /** For each prompt, the milliseconds until the answer began and until it was finished. */
  waits: { first: number; whole: number }[];
  thinking: { blocks: number; characters: number };
  subagents: { threadId: string; title: string; type?: string; url: string }[];
  /** The hooks that left a trace. */
  hooks: string[];
}

export function toolUseIn(items: readonly Item[], viewOf: CallViews): ToolUse[] {
  const calls = items.filter(isCall);
  return [...groupBy(calls, ({ name }) => name)].map(([tool, own]) => ({
    tool,
    calls: own.length,
    errors: own.filter(isFailure).length,
    outcomes: Object.fromEntries(countValues(own.map((call) => viewOf(call).outcome))),
  }));
}

function waits({ session }: OpenSession): SessionInsights['waits'] {
  return (session.threads[0]?.turns ?? []).flatMap(({ opener, items }) => {
    const said = items.filter(({ kind }) => kind !== 'event');
    const first = elapsedMs(opener?.timestamp, said[0]?.timestamp);
    const whole = elapsedMs(opener?.timestamp, said.at(-1)?.timestamp);
    return opener?.kind === 'prompt' && first && whole && first < HOUR_MS ? { first, whole } : [];
  });
}

/** `fileChanges` are the details of `changes` and `wholeReads`, which are stored apart. */
export function insightsOf(opened: OpenSession): SessionInsights & { fileChanges: HashedChange[] } {
  const { session } = opened;
  const reasons = reasonsOf(session.threads);
  const fileChanges = fileChangesOf(opened, reasons);
  const items = session.threads.flatMap(threadItems);
  const thoughts = items.filter(({ kind }) => kind === 'thinking');
  const files = fileEventsOf(opened);
  const stored = storedEventsOf(files, fileChanges);
  const failures = failuresOf(opened, reasons);
  const corrections = correctionsOf(opened);
  const place = { ...session, branches: branchesOf(session.threads) };
  const observations = [instructionsIn, mendedCommandsIn, refusalsIn].flatMap((find) =>
    find(opened),
  );
  const both = [...failures, ...corrections];
  return {
    failures,
    corrections,
    failuresHash: both.length > 0 ? shortHash(JSON.stringify(both)) : undefined,
    observations,
    observationsHash: observations.length > 0 ? shortHash(JSON.stringify(observations)) : undefined,
    files,
    fileChanges,
    changes: stored.filter(isChange),
    wholeReads: stored.filter((event) => !isChange(event)),
    formerPaths: formerPathsOf(opened),
    backups: session.backups.map((backup) => ({
      ...backup,
      path: projectRelative(backup.path, place),
    })),
    commits: commitsOf(opened),
    pullRequests: pullRequestsOf(opened),
    activeQuarters: activeQuartersOf(opened),
    tools: toolUseIn(items, opened.viewOf),
    waits: waits(opened),
    thinking: {
      blocks: thoughts.length,
      characters: sumOf(thoughts, (item) => wordsOf(item).length),
    },
    subagents: session.threads.slice(1).map((thread) => ({
      threadId: thread.id,
      title: threadTitle(thread),
      type: thread.subagent?.type,
      url: sessionFolder(session.id) + pageFile(thread.id),
    })),
    hooks: unique(
      items.flatMap((item) =>
        item.kind === 'event' && item.type === 'hook' ? item.label.replace(/ hook$/, '') : [],
      ),
    ),
  };
}
