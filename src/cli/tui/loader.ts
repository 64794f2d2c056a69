import type { Steps } from '../../base/steps.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { describeSession } from '../../catalog/open-session.ts';
import type { Session } from '../../model/session.ts';
import type { Display } from './blocks.ts';
import { Conversation } from './conversation.ts';
import { keyOf, type SessionRow } from './rows.ts';

// A session is read in slices of time, between which keys are answered. The first is long enough
// for an ordinary session, so that keys which were typed ahead find it on the screen.
const FIRST_SLICE_MS = 250;
const LATER_SLICE_MS = 25;

/** Changes when the session grows. */
function versionOf({ summary }: SessionRow): string {
  return summary.id + summary.fingerprint;
}

/** Reads the conversation of one row at a time. */
export class Loader {
  conversation: Conversation | undefined;
  readonly #display: Display;
  #loading: { key: string; steps: Steps<void> } | undefined;
  #loaded: { version: string; session: Session; threadId: string } | undefined;

  constructor(display: Display) {
    this.#display = display;
  }

  /** Whether the conversation is that of a row, as the catalog has it now. */
  hasLoaded(row: SessionRow | undefined): boolean {
    if (!row) return this.#loaded === undefined;
    return this.#loaded?.version === versionOf(row) && this.#loaded.threadId === row.threadId;
  }

  hasBegun(row: SessionRow | undefined): boolean {
    return this.#loading?.key === keyOf(row);
  }

  /** Reads for one slice of time. What was read of another row is dropped. */
  advance(row: SessionRow | undefined, catalog: Catalog): void {
    const begun = this.hasBegun(row) ? this.#loading?.steps : undefined;
    const steps = begun ?? this.#open(row, catalog);
    const deadline = performance.now() + (begun ? LATER_SLICE_MS : FIRST_SLICE_MS);
    this.#loading = undefined;
    while (performance.now() < deadline) {
      if (steps.next().done) return;
    }
    this.#loading = { key: keyOf(row), steps };
  }

  /** Drops what has been read in part. */
  abandon(): void {
    this.#loading = undefined;
  }

  *#open(row: SessionRow | undefined, catalog: Catalog): Steps<void> {
    const previous = this.#loaded;
    this.#loaded = undefined;
    this.conversation = undefined;
    if (!row) return;

    // Moving between a session and its subagents needs no second reading.
    const version = versionOf(row);
    const held = previous?.version === version ? previous.session : undefined;
    const session = held ?? (yield* catalog.loadSession(row.summary.id));
    const threads = session.threads.filter(({ id }) => id === row.threadId);
    const viewOf = yield* describeSession({ ...session, threads });
    const [thread] = threads;
    this.#loaded = { version, session, threadId: row.threadId };
    this.conversation = thread && new Conversation(session, thread, viewOf, this.#display);

    // The same thread is opened again only when it has grown, and then its end is what is new.
    const hasGrown = previous?.session.id === session.id && previous.threadId === row.threadId;
    if (hasGrown) this.conversation?.toEnd();
  }
}
