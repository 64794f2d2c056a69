import { readSession } from '../agents/read-session.ts';
import type { Runner } from '../base/thread-jobs.ts';
import type { Settings } from '../config/settings.ts';
import { createPricer } from '../insights/cost.ts';
import { fileChangesOf } from '../insights/file-activity.ts';
import { outlineOf } from '../insights/outline.ts';
import { insightsOf } from '../insights/session-insights.ts';
import { byQuarterHour, usageRows } from '../insights/usage-rows.ts';
import type { SessionInput } from '../model/input.ts';
import { threadItems } from '../model/session.ts';
import type { Policy } from '../redact/policy.ts';
import { redactSession } from '../redact/session.ts';
import { redactValue } from '../redact/walk.ts';
import { partsOf } from '../session/display/items.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import type { Member } from './link.ts';
import { openSession } from './open-session.ts';
import { spillFileFor } from './store/bulky.ts';
import type { Prepared } from './store/columns.ts';
import { rowsOf } from './store/session-rows.ts';
import { Store } from './store/store.ts';

export interface PrepareSetup {
  /** Of the store. */
  path: string;
  policy: Policy;
  settings: Settings;
}

export interface PrepareJob {
  input: SessionInput;
  member: Member;
}

/** What is kept of each line stays in memory, even when its text does not. */
const RECORDS_PER_MEMORY_MB = 1000;

/** Media that the policy left out of the session must not be stored either. */
function* shownMedia(
  { session, viewOf }: OpenSession,
  media: Map<string, () => Buffer>,
): Prepared['media'] {
  const left = new Map(media);
  for (const item of media.size > 0 ? session.threads.flatMap(threadItems) : []) {
    for (const file of partsOf(item, viewOf).flatMap((part) =>
      part.kind === 'media' ? part.media.file : [],
    )) {
      const read = left.get(file);
      if (read && left.delete(file)) yield [file, read()];
    }
  }
}

/** Reads, redacts and analyses one session. */
async function prepareSession(
  input: SessionInput,
  { policy, settings }: PrepareSetup,
): Promise<Prepared> {
  const limits = {
    spillFile: spillFileFor(input, settings),
    records: settings.max_memory_mb * RECORDS_PER_MEMORY_MB,
  };
  const { media, entryIds, listed, tally, oddRecords, notices, ...assembled } = await readSession(
    input,
    limits,
  );
  const { session, removals } = redactSession(assembled.session, policy);
  const opened = openSession(session);
  const { threads: _threads, responses, ...facts } = session;
  const { failures, corrections, files, changes, ...insights } = insightsOf(opened);
  return {
    id: input.id,
    columns: {
      head: { ...outlineOf(opened), listed },
      facts,
      responses,
      responseIds: responses.map(({ id }) => id),
      usage: byQuarterHour(usageRows(input.id, responses, createPricer(settings.prices))),
      entryIds,
      report: { tally, oddRecords: redactValue(oddRecords, policy), notices, removals },
      insights,
      failures,
      corrections,
      files,
      changes,
    },
    // Other threads wait while a session is stored, so its rows are made first, unless it is too large for that.
    rows: limits.spillFile ? rowsOf(session) : [...rowsOf(session)],
    changes: fileChangesOf(opened),
    media: shownMedia(opened, media),
    complete: assembled.complete,
  };
}

/** Gives the id of each session once it is stored. */
export function preparer(
  setup: PrepareSetup,
  store = new Store(setup.path),
): Runner<PrepareJob, string> {
  return async function* run({ input, member }) {
    store.put(await prepareSession(input, setup), member.fingerprint);
    yield input.id;
  };
}
