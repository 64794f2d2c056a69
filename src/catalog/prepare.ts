import type { Runner } from '../base/thread-jobs.ts';
import type { Settings } from '../config/settings.ts';
import { billTurns } from '../insights/billed-turns.ts';
import { activityOf } from '../insights/activity.ts';
import { outlineOf } from '../insights/outline.ts';
import { insightsOf } from '../insights/session-insights.ts';
import { byQuarterHour, meteredRows } from '../insights/usage-rows.ts';
import type { SessionInput } from '../model/input.ts';
import { type Session, threadItems } from '../model/session.ts';
import type { Policy } from '../redact/policy.ts';
import { redactValue } from '../redact/walk.ts';
import { partsOf } from '../session/display/items.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { pageHashes, turnHash } from '../session/display/hashes.ts';
import type { Member } from './link.ts';
import { tagsOf } from './marks.ts';
import { openSession } from './open-session.ts';
import { readingLimits, readOn } from './read.ts';
import { isBulky } from './store/bulky.ts';
import type { Prepared } from './store/columns.ts';
import { rowsOf } from './store/session-rows.ts';
import { Store } from './store/store.ts';

export interface PrepareSetup {
  /** The path of the store's file. */
  path: string;
  policy: Policy;
  settings: Settings;
  /** Changes when every session has to be read again. */
  salt: string;
  /** Nothing is taken from an earlier reading. */
  force?: boolean;
}

export interface PrepareJob {
  input: SessionInput;
  member: Member;
}

/** Media that the policy left out of the session must not be stored either. */
function shownMedia({ session, viewOf }: OpenSession, media: Prepared['media']): Prepared['media'] {
  const shown = new Set<string>();
  for (const item of media.size > 0 ? session.threads.flatMap(threadItems) : []) {
    for (const part of partsOf(item, viewOf)) {
      if (part.kind === 'media') shown.add(part.media.file);
    }
  }
  return new Map([...media].filter(([file]) => shown.has(file)));
}

/** Other threads wait while a session is stored, so the rows of its new turns are made before. */
function rowsMadeAhead({ id, threads }: Session, store: Store): Prepared['rowsOf'] {
  const held = store.heldTurns(id);
  const fresh = threads.flatMap(({ turns }) => turns).filter((turn) => !held.has(turnHash(turn)));
  const made = new Map(fresh.map((turn) => [turn, [...rowsOf(turn)]]));
  return (turn) => made.get(turn) ?? rowsOf(turn);
}

/** Reads, redacts, analyses and stores one session. Gives it as the store would. */
async function prepareSession(
  { input, member }: PrepareJob,
  { policy, settings, salt, force }: PrepareSetup,
  store: Store,
): Promise<OpenSession> {
  const { id } = input;
  const limits = readingLimits(input, settings);
  const task = { input, policy, limits, salt };
  const { reading, bookmark } = await readOn(task, force ? undefined : store);
  const { session, entryIds, listed, tally, oddRecords, notices, removals, plain } = reading;

  const opened = openSession(session);
  const { threads, responses: _responses, ...facts } = session;
  const { responses, turns: billedTurns } = billTurns(opened);
  const { fileChanges, ...insights } = insightsOf(opened);
  const { failures, corrections, observations, files, changes, ...shortInsights } = insights;
  const agentTags = tagsOf(reading.recordedTags, session.tags ?? []);
  const prepared: Prepared = {
    id,
    columns: {
      head: { ...outlineOf(opened), listed, agentTags },
      facts,
      responses,
      responseIds: responses.map((response) => response.id),
      usage: byQuarterHour(meteredRows(id, responses)),
      billedTurns,
      entryIds,
      activity: activityOf(opened),
      report: { tally, oddRecords: redactValue(oddRecords, policy), notices, removals },
      pages: { fingerprint: member.fingerprint, hashes: pageHashes(opened) },
      plain: plain ?? null,
      bookmark: bookmark ?? null,
      insights: shortInsights,
      failures,
      corrections,
      observations,
      files,
      changes,
    },
    threads,
    rowsOf: isBulky(input, settings) ? rowsOf : rowsMadeAhead(session, store),
    changes: fileChanges,
    media: shownMedia(opened, reading.media),
    complete: reading.complete,
  };
  store.put(prepared, member.fingerprint);
  return { ...opened, session: { ...session, responses } };
}

/** Gives the id of each session once it is stored. `keep` is given the session itself. */
export function preparer(
  setup: PrepareSetup,
  store = new Store(setup.path),
  keep?: (opened: OpenSession) => void,
): Runner<PrepareJob, string> {
  return async function* run(job) {
    const opened = await prepareSession(job, setup, store);
    keep?.(opened);
    yield job.input.id;
  };
}
