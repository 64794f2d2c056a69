import { ensure } from '../../../base/collections.ts';
import { shortHash } from '../../../base/hash.ts';
import { asObject, asText, isJsonObject } from '../../../base/json.ts';
import { type Shelf, shelved } from '../../../base/shelf.ts';
import { stringPool } from '../../../base/text.ts';
import { isoTime } from '../../../base/time.ts';
import { plainId } from '../../../model/ids.ts';
import type { DamagedRecord, SourceRecord } from '../../../model/input.ts';
import { type LineFacts, MAIN_THREAD } from '../../../model/session.ts';
import { NO_RECORDS, type OddRecord, type RecordTally } from '../../../model/tally.ts';
import type { ApiResponse } from '../../../model/usage.ts';
import { event, type Happening, textParts } from '../../../session/entries/contents.ts';
import { isRestamped, type Replays, signature } from '../../../session/entries/copies.ts';
import type { Entry } from '../../../session/entries/entry.ts';
import { MediaStore } from '../../../session/entries/media.ts';
import { lineHappenings } from '../records/contents.ts';
import { keepFullest, responseOf, SYNTHETIC_MODEL } from '../records/responses.ts';
import { type Line, lineSchema } from '../records/schema.ts';
import { PromptQueue } from './queue.ts';
import { SessionFacts } from './session-facts.ts';

export interface ThreadEntries extends Replays {
  entries: Entry[];
  /** It is known only from its parent's progress lines. */
  rebuilt: boolean;
  /** How many records it shows. */
  shown: number;
}

/** One generation of one file. */
interface Pass {
  path: string;
  /** Set for a subagent's own file. */
  agentId?: string;
  repeats: Map<string, number>;
  hasMessages: boolean;
}

// Half of all lines say nothing, and are kept only because others hang from them.
const NOTHING: readonly Happening[] = [];
const NO_FACTS: LineFacts = {};

/** A subagent's id as the name of its thread. */
export function agentThreadId(agentId: string): string {
  return agentId === MAIN_THREAD ? shortHash(agentId) : plainId(agentId);
}

/** Sorts the records of a session's files into threads, and keeps each message once. */
export class SessionReader {
  readonly threads = new Map<string, ThreadEntries>();
  readonly responses = new Map<string, ApiResponse>();
  /** The calls that progress lines name as the start of a subagent. */
  readonly progressCalls = new Map<string, string>();
  readonly media: MediaStore;
  readonly queue = new PromptQueue();
  readonly oddRecords: OddRecord[] = [];
  readonly tally: RecordTally = { ...NO_RECORDS };
  readonly facts: SessionFacts;
  /** The first entry under each uuid. */
  readonly #known = new Map<string, Entry>();
  /** Versions, branches and models, which every line repeats. */
  readonly #shared = stringPool();
  readonly #shelf: Shelf | undefined;
  readonly #id: string;
  readonly #filedAgents: ReadonlySet<string>;
  readonly #seen = new Set<string>();

  constructor(id: string, filedAgents: ReadonlySet<string>, shelf?: Shelf) {
    this.#shelf = shelf;
    this.media = new MediaStore(shelf);
    this.#id = id;
    this.#filedAgents = filedAgents;
    this.facts = new SessionFacts(id);
  }

  /** Gives the function that takes one file's records, in order. */
  begin(path: string, agentId?: string): (record: SourceRecord) => void {
    const pass: Pass = { path, agentId, repeats: new Map(), hasMessages: false };
    return (record) => {
      this.tally.read++;
      if (!('value' in record)) this.tally[this.#readDamage(record, pass)]++;
      else this.tally[this.#readLine(lineSchema.parse(record.value), record.line, pass)]++;
    };
  }

  #thread(id: string, rebuilt = false): ThreadEntries {
    return ensure(this.threads, id, () => ({
      entries: [],
      rebuilt,
      shown: 0,
      byTime: new Map(),
      latest: '',
    }));
  }

  #readDamage({ line, damage, text, unfinished }: DamagedRecord, pass: Pass): 'damaged' | 'hidden' {
    // Claude Code is still writing it, and the next run will find it whole.
    if (unfinished) return 'hidden';
    const anchor = `line-${shortHash(text, String(line))}`;
    if (!this.#isNew(anchor)) return 'hidden';
    this.oddRecords.push({ kind: 'damaged', path: pass.path, line, reason: damage });
    const happenings = [
      event('damaged', 'Damaged record', `Line ${line}: ${damage}`, {
        parts: textParts('text', text),
      }),
    ];
    const threadId = pass.agentId ?? MAIN_THREAD;
    this.#thread(threadId).entries.push({
      anchor,
      threadId,
      facts: NO_FACTS,
      happenings: this.#kept(happenings),
    });
    return 'damaged';
  }

  #kept(happenings: readonly Happening[]): readonly Happening[] {
    return happenings.length === 0 ? NOTHING : happenings.map((one) => shelved(this.#shelf, one));
  }

  #isNew(key: string): boolean {
    return !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }

  /** Before subagents had files or ids, each was a separate tree in the session's file. */
  #threadOf(line: Line, pass: Pass): string {
    if (pass.agentId) return pass.agentId;
    if (!line.isSidechain) return MAIN_THREAD;
    if (line.agentId) return agentThreadId(line.agentId);
    const inherited = this.#known.get(line.parentUuid ?? '')?.threadId;
    return inherited && inherited !== MAIN_THREAD
      ? inherited
      : shortHash(line.uuid ?? '').slice(0, 8);
  }

  #readLine(
    line: Line,
    number: number,
    pass: Pass,
    rebuilt = false,
  ): Exclude<keyof RecordTally, 'read'> {
    const threadId = this.#threadOf(line, pass);
    const response = responseOf(line, threadId, this.#id);
    if (response) keepFullest(this.responses, response);
    if (rebuilt && this.#filedAgents.has(threadId)) return 'hidden';
    if (!pass.agentId || !this.threads.has(MAIN_THREAD)) this.facts.read(line);

    const unknown: string[] = [];
    const context = { media: this.media, unknown: (reason: string) => unknown.push(reason) };
    const isQueue = line.type === 'queue-operation';
    const happenings = this.#kept(
      isQueue ? PromptQueue.happenings(line, context) : lineHappenings(line, context),
    );
    const thread = this.#thread(threadId, rebuilt);
    const entry = this.#admit(line, happenings, pass, threadId);
    if (isQueue) this.queue.note(line, entry);
    if (entry) {
      entry.facts = this.#factsOf(line, entry, response);
      thread.entries.push(entry);
      if (line.uuid) ensure(this.#known, line.uuid, () => entry);
    }
    if (line.type === 'progress' && !rebuilt) return this.#readProgress(line, number, pass);

    const [reason] = unknown;
    if (reason && (entry || !line.uuid)) {
      this.oddRecords.push({
        kind: 'unknown',
        path: pass.path,
        line: number,
        reason,
        version: line.version,
      });
      return 'unknown';
    }
    if (!entry?.happenings.some(({ kind }) => kind !== 'permission-mode')) return 'hidden';
    thread.shown++;
    return 'shown';
  }

  /** The uuid of a line's parent, as the same string that the parent holds. */
  #parentOf({ logicalParentUuid, parentUuid }: Line): string | null | undefined {
    const recorded = logicalParentUuid ?? parentUuid;
    return this.#known.get(recorded ?? '')?.uuid ?? recorded;
  }

  #factsOf(line: Line, { happenings }: Entry, response: ApiResponse | undefined): LineFacts {
    const shared = (name: string | undefined): string | undefined =>
      name ? this.#shared(name) : undefined;
    const model = shared(line.message?.model === SYNTHETIC_MODEL ? undefined : line.message?.model);
    if (happenings.length === 0 && !model) return NO_FACTS;
    return {
      uuid: line.uuid,
      parentUuid: this.#parentOf(line) ?? undefined,
      version: shared(line.version),
      branch: shared(line.gitBranch),
      model,
      responseId: response?.id,
    };
  }

  #readProgress(line: Line, number: number, pass: Pass): Exclude<keyof RecordTally, 'read'> {
    const { type, agentId, message } = asObject(line.data);
    if (type !== 'agent_progress' || !isJsonObject(message)) return 'hidden';
    const callId = asText(line.parentToolUseID);
    const threadId = agentThreadId(asText(agentId) ?? callId ?? 'unnamed');
    if (callId) ensure(this.progressCalls, threadId, () => callId);
    const nested = lineSchema.parse({
      ...message,
      isSidechain: true,
      version: line.version,
      sessionId: line.sessionId,
    });
    return this.#readLine(nested, number, { ...pass, agentId: threadId }, true);
  }

  /** The anchor for a line, or undefined when the session has it already. */
  #anchorOf(line: Line, happenings: readonly Happening[], pass: Pass): string | undefined {
    const first = this.#known.get(line.uuid ?? '');
    if (line.uuid && !first) return plainId(line.uuid);
    if (happenings.length === 0) return undefined;
    const content = signature(happenings);
    // One uuid with other words is kept too: a file may have been rewritten.
    if (first)
      return content === signature(first.happenings) ? undefined : `${first.anchor}-${content}`;
    if (line.type === 'pr-link') return `line-${content}`;
    const key = `${content} ${isoTime(line.timestamp) ?? ''}`;
    // With neither id nor time, only its position tells a repeated line from a copy.
    const repeat = line.timestamp === undefined ? (pass.repeats.get(key) ?? 0) + 1 : 0;
    pass.repeats.set(key, repeat);
    return `line-${shortHash(key, String(repeat), asText(line.permissionMode) ?? '')}`;
  }

  #admit(
    line: Line,
    happenings: readonly Happening[],
    pass: Pass,
    threadId: string,
  ): Entry | undefined {
    const [{ uuid }, thread] = [line, this.#thread(threadId)];
    const opensFile = !pass.hasMessages;
    pass.hasMessages ||= line.type === 'user' || line.type === 'assistant';
    const anchor = this.#anchorOf(line, happenings, pass);
    if (anchor === undefined || !this.#isNew(anchor) || isRestamped(line, happenings, thread)) {
      if (uuid) thread.replayed = uuid;
      return undefined;
    }
    const recorded = this.#parentOf(line);
    const follows =
      recorded === null ? opensFile || line.type !== 'user' : recorded === thread.replayed;
    if (uuid) thread.replayed = undefined;
    return {
      anchor,
      threadId,
      uuid,
      parent: follows ? undefined : recorded,
      timestamp: isoTime(line.timestamp),
      facts: NO_FACTS,
      happenings,
    };
  }
}
