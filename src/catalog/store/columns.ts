import type { BilledTurn } from '../../insights/billed-turns.ts';
import type { TurnActivity } from '../../insights/activity.ts';
import type { HashedChange } from '../../insights/file-activity.ts';
import type { SessionOutline } from '../../insights/outline.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { MeteredRow } from '../../insights/usage-rows.ts';
import type { Notice } from '../../model/input.ts';
import type { Session, Thread, Turn } from '../../model/session.ts';
import type { Tag } from '../../model/tags.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import type { ApiResponse } from '../../model/usage.ts';
import type { PlainItems } from '../../redact/plain-items.ts';
import type { Removal } from '../../redact/session.ts';
import type { PageHash } from '../../session/display/hashes.ts';
import type { Bookmark } from '../bookmark/bookmark.ts';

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
  /** With the fingerprint of the session that they are of. */
  pages: { fingerprint: string; hashes: PageHash[] };
  plain: PlainItems | null;
  bookmark: Bookmark | null;
  insights: Omit<SessionInsights, LongList>;
}

/** A session ready to be stored. What is large is made only if the store lacks it. */
export interface Prepared {
  id: string;
  columns: Columns;
  threads: readonly Thread[];
  rowsOf: (turn: Turn) => Iterable<string>;
  changes: readonly HashedChange[];
  /** By file name, the function that gives its bytes. */
  media: ReadonlyMap<string, () => Buffer>;
  /** False when a file could not be read, so that it is tried again next time. */
  complete: boolean;
}
