import { epochMs, MINUTE_MS } from '../../base/time.ts';
import { filesOf, latestBytes } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';

/** An agent writes nothing while it thinks or runs a command, so a short silence is allowed. */
const SILENCE_MS = 5 * MINUTE_MS;

/**
 * Whether an agent seems to be at work in a session. The answer depends on the clock, so it must
 * not be cached or put in a site.
 */
export function isActive(catalog: Catalog, summary: SessionSummary, now: number): boolean {
  if (summary.archivedOnly || catalog.input.sample) return false;
  const isRecent = (time: string): boolean => Math.abs(now - epochMs(time)) <= SILENCE_MS;
  // Copying an old transcript gives its file a new time, so the messages' own dates come first.
  if (summary.ended !== undefined) return isRecent(summary.ended);

  const input = catalog.inputOf(summary.id);
  const transcripts = input ? filesOf(input, 'transcript', 'agent') : [];
  return transcripts.some((file) => isRecent(latestBytes(file).modified));
}
