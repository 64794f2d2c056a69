import type { Line } from '../../agents/claude-code/records/schema.ts';
import { shortHash } from '../../base/hash.ts';
import type { Happening } from './contents.ts';

/** What a thread remembers in order to know a replayed line. */
export interface Replays {
  /** The uuid of the copy just skipped. What hangs from a replayed line continues the thread, and is no branch. */
  replayed?: string;
  byTime: Map<string, (readonly Happening[])[]>;
  latest: string;
}

const SAID_AT_ONCE = 50;

/** A result's details and the permission mode differ between copies of one line. */
function essenceOf(happenings: readonly Happening[]): Happening[] {
  return happenings.filter(({ kind }) => kind !== 'permission-mode');
}

/** The same for every copy of what a line says. */
export function signature(happenings: readonly Happening[]): string {
  const said = essenceOf(happenings).map((one) =>
    one.kind === 'result' ? [one.callId, one.result.text] : one,
  );
  return shortHash(JSON.stringify(said));
}

function saySame(a: readonly Happening[], b: readonly Happening[]): boolean {
  // Most differ in these, which are much quicker to compare.
  const [left, right] = [a, b].map((all) =>
    essenceOf(all)
      .map((one) => (one.kind === 'result' ? one.callId : one.kind === 'call' ? one.id : one.kind))
      .join(),
  );
  return left === right && signature(a) === signature(b);
}

/** A replay may give its lines new uuids. Their times then step back to moments at which the same was said before. */
export function isRestamped(
  { timestamp, sessionId }: Line,
  happenings: readonly Happening[],
  thread: Replays,
): boolean {
  if (typeof timestamp !== 'string' || sessionId === undefined || happenings.length === 0)
    return false;
  const earlier = thread.byTime.get(timestamp) ?? [];
  const stepsBack = timestamp < thread.latest || thread.replayed !== undefined;
  if (stepsBack && earlier.some((said) => saySame(said, happenings))) return true;
  thread.byTime.set(timestamp, earlier.slice(-SAID_AT_ONCE).concat([happenings]));
  if (timestamp > thread.latest) thread.latest = timestamp;
  return false;
}
