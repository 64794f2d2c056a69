import { assembleSession } from '../conversation/assemble.ts';
import { fileChangesOf } from '../insights/file-activity.ts';
import { outlineOf } from '../insights/outline.ts';
import { insightsOf } from '../insights/session-insights.ts';
import type { SessionInput } from '../model/input.ts';
import { threadItems } from '../model/session.ts';
import { partsOf } from '../reading/items.ts';
import { openSession } from '../reading/open-session.ts';
import type { Policy } from '../redact/policy.ts';
import { redactSession } from '../redact/session.ts';
import { redactValue } from '../redact/walk.ts';
import type { Member } from './link.ts';
import { type Columns, type Prepared, Store } from './store.ts';
import type { Runner } from './threads.ts';

export interface PrepareSetup {
  /** Of the store. */
  path: string;
  policy: Policy;
}

export interface PrepareJob {
  input: SessionInput;
  member: Member;
}

/** Reads, redacts and analyses one session. */
async function prepareSession(input: SessionInput, policy: Policy): Promise<Prepared> {
  const { media, uuids, listed, tally, oddRecords, notices, ...assembled } = await assembleSession(input);
  const { session, removals } = redactSession(assembled.session, policy);
  const opened = openSession(session);
  const { threads, responses, ...facts } = session;
  const columns: Columns = {
    head: { ...outlineOf(opened), listed },
    facts: { ...facts, threads: threads.map(({ turns, ...thread }) => ({ ...thread, turnCount: turns.length })) },
    responses,
    uuids,
    report: { tally, oddRecords: redactValue(oddRecords, policy), notices, removals },
    insights: insightsOf(opened),
    changes: fileChangesOf(opened),
  };
  // Media that the policy left out of the session must not be stored either.
  const parts = media.size > 0 ? threads.flatMap(threadItems).flatMap((item) => partsOf(item, opened.viewOf)) : [];
  const used = new Set(parts.flatMap((part) => (part.kind === 'media' ? part.media.file : [])));
  return {
    id: input.id,
    columns: Object.fromEntries(Object.entries(columns).map(([name, value]) => [name, JSON.stringify(value)])),
    turns: threads.flatMap(({ turns }) => turns.map((turn) => JSON.stringify(turn))),
    media: [...media].filter(([file]) => used.has(file)),
    complete: notices.length === 0,
  };
}

/** Gives the id of each session once it is stored. */
export function preparer(store: Store, policy: Policy): Runner<PrepareJob, string> {
  return async function* run({ input, member }) {
    store.put(await prepareSession(input, policy), member.fingerprint);
    yield input.id;
  };
}

export function startPreparing({ path, policy }: PrepareSetup): Runner<PrepareJob, string> {
  return preparer(new Store(path), policy);
}
