import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { openSession } from '../catalog/open-session.ts';
import { totalSpend } from '../insights/cost.ts';
import { outlineOf } from '../insights/outline.ts';
import { turnFinder } from '../insights/response-turns.ts';
import { isCall, type Item, type Session, type Thread, threadItems } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import { type OpenSession, withItemsKept } from '../session/display/open-session.ts';
import type { Exported } from './exporter.ts';

export interface Contents {
  thinking: boolean;
  tools: boolean;
  subagents: boolean;
  /** The first and last turn. */
  turns?: [number, number];
}

export const EVERYTHING: Contents = { thinking: true, tools: true, subagents: true };

function withinTurns(
  { threads: [main, ...subagents] }: Session,
  [first, last]: [number, number],
): Thread[] {
  const turns = main?.turns.filter(({ number }) => number >= first && number <= last) ?? [];
  if (!main || turns.length === 0) {
    throw new UserError(`The session has no turn ${first}.`, {
      hint: `Its turns are 1 to ${main?.turns.at(-1)?.number ?? 0}.`,
      exitCode: ExitCode.Usage,
    });
  }
  // The set grows as it is walked, so the subagents of subagents are reached too.
  const kept = new Set<Thread>([{ ...main, turns }]);
  for (const thread of kept) {
    const calls = threadItems(thread).filter(isCall);
    const startedIds = new Set(calls.flatMap(({ subagentIds }) => subagentIds));
    for (const subagent of subagents) {
      if (startedIds.has(subagent.id)) kept.add(subagent);
    }
  }
  return [...kept];
}

/** The summary of some turns. That of the whole session would tell of the turns left out. */
function summaryOfExcerpt(
  catalog: Catalog,
  whole: SessionSummary,
  excerpt: OpenSession,
): SessionSummary {
  const outline = outlineOf(excerpt);
  const spend = totalSpend(excerpt.session.responses.flatMap(catalog.priceOf));
  return {
    ...whole,
    ...spend,
    title: outline.openingTitle,
    started: outline.started,
    ended: outline.ended,
    activeMs: outline.activeMs,
    branches: outline.branches,
    models: outline.models,
    tools: outline.tools,
    counts: outline.counts,
  };
}

/** A session with only what was asked for. What is left out is gone before any exporter sees it. */
export function chooseContents(
  catalog: Catalog,
  summary: SessionSummary,
  { thinking, tools, subagents, turns }: Contents,
): Exported {
  const whole = catalog.session(summary.id);
  const isKept = ({ kind }: Item): boolean =>
    (thinking || kind !== 'thinking') && (tools || kind !== 'call');
  const chosen = turns ? withinTurns(whole, turns) : whole.threads;
  const wanted = subagents ? chosen : chosen.slice(0, 1);
  const threads = wanted.map((thread) => withItemsKept(thread, isKept));
  if (!turns) return { summary, opened: openSession({ ...whole, threads }) };

  const responseIds = new Set(chosen.flatMap(threadItems).map(({ facts }) => facts.responseId));
  const chosenTurns = new Set(chosen.flatMap((thread) => thread.turns));
  const turnsOf = turnFinder(whole);
  // A response that shows nothing, such as an empty thought, counts for its turn too.
  const responses = whole.responses.filter(
    (response) =>
      responseIds.has(response.id) || turnsOf(response).some((turn) => chosenTurns.has(turn)),
  );
  const opened = openSession({ ...whole, threads, responses });
  // As for a whole session, the summary tells what happened, and not only what is shown.
  const excerpt = openSession({ ...whole, threads: chosen, responses });
  return { opened, summary: summaryOfExcerpt(catalog, summary, excerpt) };
}
