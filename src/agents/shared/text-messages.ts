import { shortHash } from '../../base/hash.ts';
import type { JsonObject } from '../../base/json.ts';
import { isoTime } from '../../base/time.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import type { EntryContent } from '../../session/entries/contents.ts';
import type { Transcript } from '../../session/entries/transcript.ts';

export type TextRole = 'user' | 'assistant';

/** A message that was read out of text, which has no ids or dates of its own. */
export interface TextMessage {
  line: number;
  role: TextRole;
  /** What its id is made from. Ids are in URLs, so the same message must always give the same. */
  idSource: unknown;
  id: string;
  parentId?: string;
  timestamp?: string;
  cwd?: string;
  version?: string;
  contents: EntryContent[];
}

/** An exported file's name often begins with the date, and sometimes the time. */
function timeInName(path: string): string | undefined {
  const [, day, time = '120000'] = /(\d{4}-\d\d-\d\d)(?:-(\d{6}))?[^\\/]*$/.exec(path) ?? [];
  const clock = time.replace(/(..)(..)(..)/, '$1:$2:$3');
  return day && isoTime(`${day}T${clock}Z`);
}

/**
 * Makes one file's messages. Each id follows from all the text before it, so a later and longer
 * copy of one conversation repeats nothing.
 */
export class MessageChain {
  /** These go on every message from here on. */
  cwd: string | undefined;
  version: string | undefined;
  readonly #timestamp: string | undefined;
  #lastId: string | undefined;

  constructor(path: string) {
    this.#timestamp = timeInName(path);
  }

  next(message: Pick<TextMessage, 'line' | 'role' | 'idSource' | 'contents'>): TextMessage {
    const parentId = this.#lastId;
    const id = shortHash(parentId ?? '', message.role, JSON.stringify(message.idSource));
    this.#lastId = id;
    const { cwd, version } = this;
    return { ...message, id, parentId, timestamp: this.#timestamp, cwd, version };
  }
}

/** Two texts can open with the same words, so the file's place is part of its session's id. */
export function textSessionId({ role, idSource }: TextMessage, relativePath: string): string {
  return shortHash(JSON.stringify({ role, content: idSource }), relativePath);
}

export function addTextMessage(message: TextMessage, transcript: Transcript): void {
  const { line, id, parentId, timestamp, cwd, version, contents } = message;
  transcript.facts.cwd ??= cwd;
  const entry = { threadId: MAIN_THREAD, id, parentId, timestamp, version, contents };
  transcript.addRecord({ line, entries: [entry] });
}

/** What `export --detailed` says of a message. An undefined field is left out of the JSON. */
export function textMessageDetails(message: TextMessage): JsonObject {
  const { role, id, parentId, timestamp, cwd, version } = message;
  const blocks = [{ type: 'text' }];
  return { type: role, uuid: id, parentUuid: parentId, timestamp, cwd, version, blocks };
}
