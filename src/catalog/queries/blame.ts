import { linesOf } from '../../base/line-blocks.ts';
import { blame } from '../../insights/blame.ts';
import type { Catalog } from '../catalog.ts';
import type { FileHistory, HistoryStep } from './file-history.ts';

/** The change that wrote a line, and why it was made. */
export interface LineOrigin {
  sessionId: string;
  title: string;
  agent: string;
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
  const agent = catalog.agentOf(sessionId).id;
  return { sessionId, title, agent, turn, timestamp, url, prompt, latestPrompt, remark };
}

export function blameLines(catalog: Catalog, { steps }: FileHistory, text: string): BlamedLine[] {
  const origins = new Map(steps.map((step) => [step, originOf(catalog, step)]));
  const writers = blame(text, steps);
  return linesOf(text).map((line, position) => {
    const step = writers[position];
    return { line: position + 1, text: line, origin: step && origins.get(step) };
  });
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
