import { shortHash } from '../../base/hash.ts';
import { asText, isJsonObject, type JsonObject, limitNesting } from '../../base/json.ts';
import { type InputFile, latestBytes } from '../../model/input.ts';
import type { Identity } from '../agent.ts';
import { readRecords } from '../shared/format.ts';
import { textSessionId } from '../shared/text-messages.ts';
import { FORMATS } from './formats/list.ts';

/** A transcript's folder is on its first message, which follows a few lines of bookkeeping. */
const SEARCHED_RECORDS = 2000;

/** An id for a transcript that records none. Undefined when the record is no message. */
function messageHash(record: JsonObject, relativePath: string): string | undefined {
  const { type, message, parentUuid, timestamp } = record;
  if ((type !== 'user' && type !== 'assistant') || !isJsonObject(message)) return undefined;
  // Two files can open with the same words. A root message's time tells them apart, or their names.
  const distinction = parentUuid === null ? (asText(timestamp) ?? '') : relativePath;
  return shortHash(JSON.stringify(limitNesting(message)), distinction);
}

export async function identify(file: InputFile): Promise<Identity> {
  let { sessionId } = file;
  let cwd: string | undefined;
  let firstMessageHash: string | undefined;
  let searched = 0;
  for await (const record of readRecords(FORMATS, latestBytes(file), file.path)) {
    if ('contents' in record) {
      return { sessionId: sessionId ?? textSessionId(record, file.relativePath), cwd: record.cwd };
    }
    if ('value' in record && typeof record.value.type === 'string') {
      sessionId ??= asText(record.value.sessionId);
      cwd ??= asText(record.value.cwd);
      firstMessageHash ??= messageHash(record.value, file.relativePath);
    }
    searched += 1;
    if ((sessionId && cwd) || searched > SEARCHED_RECORDS) break;
  }
  return { sessionId: sessionId ?? firstMessageHash, cwd };
}
