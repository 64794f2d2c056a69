import type { BilledTurn } from '../../insights/billed-turns.ts';
import type { TurnActivity } from '../../insights/activity.ts';
import type { FileChange } from '../../insights/file-activity.ts';
import type { SessionOutline } from '../../insights/outline.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { MeteredRow } from '../../insights/usage-rows.ts';
import type { Notice } from '../../model/input.ts';
import type { Session } from '../../model/session.ts';
import type { Tag } from '../../model/tags.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import type { ApiResponse } from '../../model/usage.ts';
import type { Removal } from '../../redact/session.ts';

export interface SessionReport {
  tally: RecordTally;
  oddRecords: OddRecord[];
  notices: Notice[];
  removals: Removal[];
}

export type LongList = 'failures' | 'corrections' | 'observations' | 'files' | 'changes';

/** What is kept of a session beside its turns, in pieces that are loaded separately. */
export interface Columns extends Pick<SessionInsights, LongList> {
  head: SessionOutline & { listed: boolean; agentTags: Tag[] };
  facts: Omit<Session, 'threads' | 'responses'>;
  responses: ApiResponse[];
  responseIds: string[];
  /** What the session used, if it owns all of its responses. It is priced when it is loaded. */
  usage: MeteredRow[];
  billedTurns: BilledTurn[];
  entryIds: string[];
  activity: TurnActivity[];
  report: SessionReport;
  insights: Omit<SessionInsights, LongList>;
}

/** A session ready to be stored. What is large is made as it is written. */
export interface Prepared {
  id: string;
  columns: Columns;
  rows: Iterable<string>;
  changes: Iterable<FileChange>;
  media: Iterable<[file: string, bytes: Buffer]>;
  /** False when a file could not be read, so that it is tried again next time. */
  complete: boolean;
}
