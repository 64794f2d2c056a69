import type { CallView } from './call-view.ts';
import type { Item } from './session.ts';

export const INDEX_COVERAGES = ['default', 'all', 'none'] as const;
export type IndexCoverage = (typeof INDEX_COVERAGES)[number];

/** An item, and where the site shows it. */
export interface PlacedItem {
  item: Item;
  /** Present for tool calls. */
  view?: CallView;
  /** The file in the session's folder, such as "index.html" or "agent-a1.html". */
  page: string;
  inSubagent: boolean;
}

export interface IndexableSession {
  id: string;
  /** The project's slug. */
  project: string;
  /** Changes whenever `items` would give something else. */
  fingerprint: string;
  /** Loads the session, so call it only when needed. Redacted, in reading order. */
  items(): PlacedItem[];
}
