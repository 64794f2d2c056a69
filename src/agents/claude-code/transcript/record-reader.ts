import { ensure } from '../../../base/collections.ts';
import { shortHash } from '../../../base/hash.ts';
import { asObject, asText, isJsonObject } from '../../../base/json.ts';
import { isoTime } from '../../../base/time.ts';
import type { SourceRecord } from '../../../model/input.ts';
import { MAIN_THREAD } from '../../../model/session.ts';
import type { Entry } from '../../../session/entries/entry.ts';
import { subagentThreadId, type Transcript } from '../../../session/entries/transcript.ts';
import { addTextMessage, type TextMessage } from '../../shared/text-messages.ts';
import { recordContents } from '../records/contents.ts';
import type { RecordContext } from '../records/context.ts';
import { responseOf, SYNTHETIC_MODEL } from '../records/responses.ts';
import { type ClaudeRecord, recordSchema } from '../records/schema.ts';
import { PromptQueue } from './queue.ts';
import { isUniqueId, ResponseIds } from './response-ids.ts';
import { FactCollector } from './session-facts.ts';
import { startsSubagent } from './subagents.ts';

/** What is known of the file that is being read. */
interface FileState {
  /** Set for a subagent's own file. */
  subagentId?: string;
  hasHadMessage: boolean;
}

/**
 * A null parent on a prompt in the middle of a file means that the user started afresh. Other
 * records have null only because they name no parent, and they continue the thread.
 */
function parentIdOf(record: ClaudeRecord, file: FileState): Entry['parentId'] {
  const recorded = record.logicalParentUuid ?? record.parentUuid;
  if (recorded !== null) return recorded;
  return record.type === 'user' && file.hasHadMessage ? null : undefined;
}

/** Turns each of Claude Code's records into an entry of the right thread. */
export class RecordReader {
  /** By subagent, the call that progress records name as its start. */
  readonly progressCalls = new Map<string, string>();
  readonly #sessionId: string;
  readonly #subagentsWithFiles: ReadonlySet<string>;
  readonly #transcript: Transcript;
  readonly #facts: FactCollector;
  readonly #queue = new PromptQueue();
  readonly #responseIds = new ResponseIds();

  constructor(sessionId: string, subagentsWithFiles: ReadonlySet<string>, transcript: Transcript) {
    this.#sessionId = sessionId;
    this.#subagentsWithFiles = subagentsWithFiles;
    this.#transcript = transcript;
    this.#facts = new FactCollector(sessionId, transcript);
  }

  /** Gives the function that takes one file's records, in order. */
  begin(subagentId?: string): (record: SourceRecord | TextMessage) => void {
    const file: FileState = { subagentId, hasHadMessage: false };
    return (record) => {
      if ('value' in record) this.#read(recordSchema.parse(record.value), record.line, file);
      else if ('damage' in record) this.#transcript.addDamage(record, subagentId ?? MAIN_THREAD);
      else addTextMessage(record, this.#transcript);
    };
  }

  finish(): void {
    this.#queue.settle(this.#transcript);
    this.#facts.finish();
  }

  #read(record: ClaudeRecord, line: number, file: FileState): void {
    const transcript = this.#transcript;
    // A subagent's file speaks for the session only when the session's own is gone.
    const speaksForSession = !file.subagentId || !transcript.threads.has(MAIN_THREAD);
    const hasFacts = speaksForSession && this.#facts.read(record);
    const progressCallCount = this.progressCalls.size;

    const context: RecordContext = { media: transcript.media };
    const entries = [this.#entryOf(record, file, context), ...this.#reportedIn(record, context)];
    const linksSubagent =
      this.progressCalls.size > progressCallCount || entries.some(startsSubagent);
    const inheritsThread = record.isSidechain && !record.agentId && !file.subagentId;
    const standsAlone = !hasFacts && !linksSubagent && !inheritsThread;
    const kept = transcript.addRecord({ line, entries, unknown: context.unknown, standsAlone });
    if (record.type === 'queue-operation') this.#queue.note(record, kept);
  }

  #entryOf(record: ClaudeRecord, file: FileState, context: RecordContext): Entry {
    const threadId = file.subagentId ?? this.#threadOf(record);
    const parentId = parentIdOf(record, file);
    if (record.type === 'user' || record.type === 'assistant') file.hasHadMessage = true;
    const model = record.message?.model;
    return {
      threadId,
      id: record.uuid,
      parentId,
      timestamp: isoTime(record.timestamp),
      version: record.version,
      branch: record.gitBranch,
      cwd: record.cwd === this.#transcript.facts.cwd ? undefined : record.cwd,
      model: model === SYNTHETIC_MODEL ? undefined : model,
      responseId: this.#addUsage(record, threadId),
      contents: recordContents(record, context),
      isRestated: record.type === 'pr-link',
      mayGetNewId: record.sessionId !== undefined,
    };
  }

  /** Gives the id of the record's response, when it has usage. */
  #addUsage(record: ClaudeRecord, threadId: string): string | undefined {
    if (record.type === 'user') this.#responseIds.noteUser(record, threadId);
    const recorded = responseOf(record, threadId, this.#sessionId);
    if (!recorded) return undefined;
    const response = this.#responseIds.identified(recorded, record);
    this.#transcript.addResponse(response);
    return response.id;
  }

  #threadOf({ isSidechain, agentId, uuid, parentUuid }: ClaudeRecord): string {
    if (!isSidechain) return MAIN_THREAD;
    if (agentId) return subagentThreadId(agentId);
    // Before subagents had files or ids, each was a separate tree in the session's file.
    const inherited = this.#transcript.threadOf(parentUuid);
    if (inherited && inherited !== MAIN_THREAD) return inherited;
    return shortHash(uuid ?? '').slice(0, 8);
  }

  /** A progress record holds a copy of a subagent's message, used when the original is gone. */
  #reportedIn(progress: ClaudeRecord, context: RecordContext): Entry[] {
    if (progress.type !== 'progress') return [];
    const { type, agentId, message } = asObject(progress.data);
    if (type !== 'agent_progress' || !isJsonObject(message)) return [];

    const callId = asText(progress.parentToolUseID);
    const subagentId = subagentThreadId(asText(agentId) ?? callId ?? 'unnamed');
    if (callId) ensure(this.progressCalls, subagentId, () => callId);
    const { version, sessionId } = progress;
    const record = recordSchema.parse({ ...message, isSidechain: true, version, sessionId });
    if (this.#subagentsWithFiles.has(subagentId)) {
      // Only a unique id can match this copy with the original in the subagent's file.
      if (isUniqueId(record.message?.id ?? '')) this.#addUsage(record, subagentId);
      return [];
    }

    const isNew = !this.#transcript.threads.has(subagentId);
    if (isNew) this.#transcript.thread(subagentId).rebuilt = true;
    return [this.#entryOf(record, { subagentId, hasHadMessage: true }, context)];
  }
}
