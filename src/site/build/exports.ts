import type { SessionSummary } from '../../model/summary.ts';
import type { OpenSession } from '../../session/display/open-session.ts';

/** The exported forms that a site carries. The exporters use the site, so they are passed in. */
export interface SiteExports {
  /** A session's `session.md`. */
  markdown(summary: SessionSummary, opened: OpenSession): Promise<string>;
  /** A session's entry in `api/v1/conversations.json`. */
  conversation(summary: SessionSummary): unknown;
}
