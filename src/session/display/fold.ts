import { unique } from '../../base/collections.ts';
import { formatChanges, formatDuration, plural } from '../../base/format.ts';
import { elapsedMs } from '../../base/time.ts';
import {
  isCall,
  type Item,
  type SessionEvent,
  type ToolCall,
  type Turn,
  turnItems,
} from '../../model/session.ts';
import type { CallViews } from '../tools/describe.ts';

/** A turn as it is first seen: what was asked, the work folded away, and what came of it. */
export interface Folded {
  lead: Item[];
  steps: Item[];
  answer: Item[];
}

/** Calls of one routine kind in a row, which read as one step. */
export interface Run {
  kind: 'run';
  title: string;
  calls: ToolCall[];
}

/** Events that are seen even when only prompts and answers are. */
export function isLoud({ type, failed }: SessionEvent): boolean {
  return (
    ['interruption', 'pull-request', 'damaged', 'model', 'message'].includes(type) ||
    (failed && type !== 'hook')
  );
}

export function isFailure({ result }: ToolCall): boolean {
  return result?.isError === true;
}

/** The API retries many times in a row, which is one fact. */
function withRetriesJoined(items: readonly Item[]): Item[] {
  const joined: Item[] = [];
  let attempts = 0;
  const isRetry = (item: Item | undefined): item is SessionEvent =>
    item?.kind === 'event' && item.type === 'api-error' && !item.failed;
  for (const item of items) {
    const last = joined.at(-1);
    attempts = isRetry(item) ? attempts + 1 : 0;
    if (!isRetry(item) || !isRetry(last)) joined.push(item);
    else {
      const summary = last.summary.includes(item.summary)
        ? last.summary
        : `${last.summary}; ${item.summary}`;
      joined[joined.length - 1] = {
        ...last,
        label: `API error, retried ${attempts} times`,
        summary,
      };
    }
  }
  return joined;
}

export function foldTurn({ opener, items: recorded }: Turn): Folded {
  const items = withRetriesJoined(recorded);
  const lastWork = items.findLastIndex(({ kind }) => kind === 'call' || kind === 'thinking');
  const afterWork = items.findIndex(
    (item, at) => at > lastWork && (item.kind !== 'event' || isLoud(item)),
  );
  const split = lastWork < 0 ? 0 : afterWork < 0 ? items.length : afterWork;
  return { lead: opener ? [opener] : [], steps: items.slice(0, split), answer: items.slice(split) };
}

export function mergeRuns(steps: readonly Item[], viewOf: CallViews): (Item | Run)[] {
  const verbOf = (item: Item | undefined): string | undefined => {
    const run = item && isCall(item) ? viewOf(item).run : undefined;
    return run && `${run.verb} ${run.noun}`;
  };
  const groups: Item[][] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (last && verbOf(step) !== undefined && verbOf(step) === verbOf(last[0])) last.push(step);
    else groups.push([step]);
  }
  return groups.flatMap((group): (Item | Run)[] => {
    const calls = group.filter(isCall);
    const run = calls[0] && calls.length > 2 ? viewOf(calls[0]).run : undefined;
    return run
      ? [{ kind: 'run', title: `${run.verb} ${plural(calls.length, run.noun)}`, calls }]
      : group;
  });
}

export interface Work {
  /** "23 calls", "3 files +41 −7", "2 subagents". */
  figures: string[];
  /** "1 failed", "1 refused". */
  problems: string[];
  duration?: string;
}

function counted(count: number, describe: (count: number) => string): string[] {
  return count > 0 ? [describe(count)] : [];
}

/** The one line that stands for a turn's work. */
export function workOf(turn: Turn, viewOf: CallViews): Work {
  const calls = turn.items.filter(isCall);
  const changes = calls
    .flatMap((call) => viewOf(call).files)
    .filter(({ action }) => action === 'edit' || action === 'write');
  const lines = { added: 0, removed: 0 };
  for (const { added = 0, removed = 0 } of changes)
    Object.assign(lines, { added: lines.added + added, removed: lines.removed + removed });
  const count = (test: (call: ToolCall) => boolean): number => calls.filter(test).length;
  const times = turnItems(turn).flatMap((item) =>
    item.kind === 'event' && item !== turn.opener ? [] : (item.timestamp ?? []),
  );
  const elapsed = elapsedMs(times[0], times.at(-1));
  return {
    figures: [
      calls.length > 0 ? plural(calls.length, 'call') : 'Thinking',
      ...counted(
        unique(changes.map(({ path }) => path)).length,
        (files) => `${plural(files, 'file')} ${formatChanges(lines)}`,
      ),
      ...counted(unique(calls.flatMap(({ subagentIds }) => subagentIds)).length, (subagents) =>
        plural(subagents, 'subagent'),
      ),
      ...counted(
        count(({ category }) => category === 'plan'),
        (plans) => plural(plans, 'plan'),
      ),
    ],
    problems: [
      ...counted(
        count(({ outcome }) => outcome === 'error'),
        (failed) => `${failed} failed`,
      ),
      ...counted(
        count(({ outcome }) => outcome === 'refused'),
        (refused) => `${refused} refused`,
      ),
      ...counted(
        count(({ outcome }) => outcome === 'interrupted'),
        (stopped) => `${stopped} interrupted`,
      ),
    ],
    duration: elapsed ? formatDuration(elapsed) : undefined,
  };
}
