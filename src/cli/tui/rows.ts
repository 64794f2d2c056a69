import { MAIN_THREAD } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { findMatches, type Term } from '../../search/query.ts';
import { mark, span, type StyledLine } from './spans.ts';

// The rows of the lists of projects and of sessions.

export interface ProjectRow {
  /** Empty for the row that stands for all projects. */
  slug: string;
  name: string;
  count: number;
}

/** A session, or one of its subagents. */
export interface SessionRow {
  summary: SessionSummary;
  threadId: string;
  title: string;
}

/** What a session's row shows beside its summary. */
interface RowFacts {
  terms: readonly Term[];
  day: string;
  badge?: string;
  isActive: boolean;
  isSelected: boolean;
}

export function rowKey(sessionId: string, threadId: string): string {
  return `${sessionId} ${threadId}`;
}

export function keyOf(row: SessionRow | undefined): string {
  return row ? rowKey(row.summary.id, row.threadId) : '';
}

/** Both times are as the clock gives them: `2026-06-09 09:02`. The present year is left out. */
export function shortDay(time: string, now: string): string {
  const isThisYear = time.slice(0, 4) === now.slice(0, 4);
  return time.slice(isThisYear ? 5 : 0, 10);
}

function withMatchesMarked(text: string, terms: readonly Term[]): StyledLine {
  const whole = span(text);
  return mark([whole], findMatches(whole.text, terms));
}

export function projectLine({ name, count }: ProjectRow, terms: readonly Term[]): StyledLine {
  const figure = String(count).padStart(4);
  return [span(`${figure} `, 'muted'), ...withMatchesMarked(name, terms)];
}

export function sessionLine({ summary, threadId, title }: SessionRow, facts: RowFacts): StyledLine {
  if (threadId !== MAIN_THREAD) return [span(`       └ ${title}`, 'muted')];
  const { result, starred, tags } = summary;
  return [
    span(facts.isSelected ? '✓' : ' ', 'accent'),
    span(facts.day.padEnd(5), 'muted'),
    span(result.endedInError ? '!' : ' ', 'danger'),
    span(facts.isActive ? '● ' : '', 'success'),
    span(starred ? '★ ' : '', 'warning'),
    ...withMatchesMarked(title, facts.terms),
    span(facts.badge ? ` · ${facts.badge}` : '', 'muted'),
    ...tags.map((tag) => span(` [${tag}]`, 'muted')),
  ];
}
