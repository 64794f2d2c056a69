import { linesOf } from '../../base/line-blocks.ts';
import { blame } from '../../insights/blame.ts';
import type { Catalog } from '../catalog.ts';
import {
  type FileHistory,
  type HistoryStep,
  type WholeVersion,
  worktreeOfSession,
} from './file-history.ts';

/** The change that wrote a line, and why it was made. */
export interface LineOrigin {
  sessionId: string;
  title: string;
  agent: string;
  /** The folder of the linked worktree that it was made in. */
  worktree?: string;
  turn?: number;
  timestamp?: string;
  url: string;
  prompt: string;
  /** What the user said since, where `prompt` is an earlier one that explains more. */
  latestPrompt?: string;
  remark: string;
}

export interface BlamedLine {
  /** Counts from 1. */
  line: number;
  text: string;
  /** Absent when it is unknown. The lines of one change share one object. */
  origin?: LineOrigin;
}

function originOf(catalog: Catalog, { call }: HistoryStep): LineOrigin | undefined {
  if (!call) return undefined;
  const { sessionId, timestamp, url } = call.event;
  const { turn, prompt, latestPrompt, remark } = call.change;
  const title = catalog.summary(sessionId)?.title ?? '';
  const worktree = worktreeOfSession(catalog, sessionId);
  const agent = catalog.agentOf(sessionId).id;
  return { sessionId, title, agent, worktree, turn, timestamp, url, prompt, latestPrompt, remark };
}

/**
 * `worktree` is where the text is from, if not from the main checkout. What was done there comes
 * first. Another checkout explains only the other lines, which may have been merged in.
 */
export function blameLines(
  catalog: Catalog,
  { steps }: FileHistory,
  text: string,
  worktree?: string,
): BlamedLine[] {
  const origins = new Map(steps.map((step) => [step, originOf(catalog, step)]));
  const ownSteps = steps.filter((step) => worktreeOfSession(catalog, step.sessionId) === worktree);
  const writers = blame(text, steps);
  const ownWriters = ownSteps.length < steps.length ? blame(text, ownSteps) : writers;
  return linesOf(text).map((line, position) => {
    const step = ownWriters[position] ?? writers[position];
    return { line: position + 1, text: line, origin: step && origins.get(step) };
  });
}

export function blameVersion(
  catalog: Catalog,
  history: FileHistory,
  { text = '', timestamp = '', sessionId }: WholeVersion,
): BlamedLine[] {
  // A later change that could not be followed says nothing of this version.
  const steps = history.steps.filter((step) => (step.timestamp ?? '') <= timestamp);
  return blameLines(catalog, { ...history, steps }, text, worktreeOfSession(catalog, sessionId));
}

/** Neighbouring lines that have the same origin, or none. */
export function blameRuns(lines: readonly BlamedLine[]): BlamedLine[][] {
  const runs: BlamedLine[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && run[0]?.origin === line.origin) run.push(line);
    else runs.push([line]);
  }
  return runs;
}
