import { readSession } from '../agents/read-session.ts';
import type { Runner } from '../base/thread-jobs.ts';
import type { Settings } from '../config/settings.ts';
import { billTurns } from '../insights/billed-turns.ts';
import { activityOf } from '../insights/activity.ts';
import { fileChangesOf } from '../insights/file-activity.ts';
import { outlineOf } from '../insights/outline.ts';
import { insightsOf } from '../insights/session-insights.ts';
import { byQuarterHour, meteredRows } from '../insights/usage-rows.ts';
import type { SessionInput } from '../model/input.ts';
import { threadItems } from '../model/session.ts';
import type { Policy } from '../redact/policy.ts';
import { redactSession } from '../redact/session.ts';
import { redactValue } from '../redact/walk.ts';
import { partsOf } from '../session/display/items.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import type { Member } from './link.ts';
import { tagsOf } from './marks.ts';
import { openSession } from './open-session.ts';
import { spillFileFor } from './store/bulky.ts';
import type { Prepared } from './store/columns.ts';
import { rowsOf } from './store/session-rows.ts';
import { Store } from './store/store.ts';

export interface PrepareSetup {
  /** The path of the store's file. */
  path: string;
  policy: Policy;
  settings: Settings;
}

export interface PrepareJob {
  input: SessionInput;
  member: Member;
}

type Limits = NonNullable<Parameters<typeof readSession>[1]>;

/** Each record takes some memory, even when its text has been moved to a spill file. */
const RECORDS_PER_MEMORY_MB = 1000;

export function readingLimits(input: SessionInput, settings: Settings): Limits {
  return {
    spillFile: spillFileFor(input, settings),
    records: settings.max_memory_mb * RECORDS_PER_MEMORY_MB,
  };
}

/** Media that the policy left out of the session must not be stored either. */
function* shownMedia(
  { session, viewOf }: OpenSession,
  media: Map<string, () => Buffer>,
): Prepared['media'] {
  const shown = new Set<string>();
  for (const item of session.threads.flatMap(threadItems)) {
    for (const part of partsOf(item, viewOf)) {
      if (part.kind === 'media') shown.add(part.media.file);
    }
  }
  for (const file of shown) {
    const read = media.get(file);
    if (read) yield [file, read()];
  }
}

/** Reads, redacts and analyses one session. */
async function prepareSession(
  input: SessionInput,
  { policy, settings }: PrepareSetup,
): Promise<Prepared> {
  const limits = readingLimits(input, settings);
  const read = await readSession(input, limits);
  const { entryIds, listed, tally, oddRecords, notices } = read;
  const { session, removals } = redactSession(read.session, policy);
  const opened = openSession(session);
  const { threads: _threads, responses: _responses, ...facts } = session;
  const { responses, turns: billedTurns } = billTurns(opened);
  const { failures, corrections, observations, files, changes, ...insights } = insightsOf(opened);
  const agentTags = tagsOf(read.session.tags ?? [], session.tags ?? []);
  return {
    id: input.id,
    columns: {
      head: { ...outlineOf(opened), listed, agentTags },
      facts,
      responses,
      responseIds: responses.map(({ id }) => id),
      usage: byQuarterHour(meteredRows(input.id, responses)),
      billedTurns,
      entryIds,
      activity: activityOf(opened),
      report: { tally, oddRecords: redactValue(oddRecords, policy), notices, removals },
      insights,
      failures,
      corrections,
      observations,
      files,
      changes,
    },
    // Other threads wait while a session is stored, so its rows are made beforehand if they fit in
    // memory.
    rows: limits.spillFile ? rowsOf(session) : [...rowsOf(session)],
    changes: fileChangesOf(opened),
    media: shownMedia(opened, read.media),
    complete: read.complete,
  };
}

/** Gives the id of each session once it is stored. */
export function preparer(
  setup: PrepareSetup,
  store = new Store(setup.path),
): Runner<PrepareJob, string> {
  return async function* run({ input, member }) {
    const prepared = await prepareSession(input, setup);
    store.put(prepared, member.fingerprint);
    yield input.id;
  };
}
