import type { SessionResult } from '../../model/summary.ts';

/** A session as the browser's lists, palette and search know it. */
export interface ListedSession {
  id: string;
  title: string;
  /** A project's `slug`. */
  project: string;
  /** Its agent's id. */
  agent: string;
  /** The name that stands over its replies. */
  speaker: string;
  /** Epoch milliseconds, or 0 when the transcript has no dates. */
  started: number;
  ended: number;
  activeMs: number;
  branches: string[];
  /** Model ids, the most used first. */
  models: string[];
  prompts: number;
  result: SessionResult;
  tokens: number;
  costUsd: number;
  /** Some of its models have no price, so the cost is a lower bound. */
  unpriced: boolean;
  automated: boolean;
  archivedOnly: boolean;
  /** The program that ran it, when that was not the agent itself. */
  host?: string;
  /** These two are absent from the many sessions that have no marks. */
  starred?: true;
  tags?: string[];
}

export interface ListedProject {
  slug: string;
  name: string;
  path: string;
}

/**
 * The one script that names every session, so that no page goes stale when another session changes.
 * Newest first.
 */
export interface SessionList {
  projects: ListedProject[];
  /** The slugs that old links may have, each with today's. Absent when there are none. */
  movedProjects?: [was: string, now: string][];
  /** The agents' names by id. It is empty when there is only one, which needs no badge. */
  badges: Record<string, string>;
  sessions: ListedSession[];
}

export interface ListedCommit {
  hash: string;
  subject: string;
  url: string;
}

export const SESSION_LIST_FILE = 'data/sessions.js';
/** Holds a hash of that list. */
export const SESSION_LIST_VERSION_FILE = 'data/sessions-version.js';
export const COMMITS_FILE = 'data/commits.js';
export const FAILURES_FILE = 'data/failures.js';
export const CORRECTIONS_FILE = 'data/corrections.js';
