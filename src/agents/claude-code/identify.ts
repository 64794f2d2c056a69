import { shortHash } from '../../base/hash.ts';
import { asText, isJsonObject, limitNesting } from '../../base/json.ts';
import { type InputFile, latestBytes } from '../../model/input.ts';
import { readRecords } from './formats/records.ts';

/** A transcript's folder is on its first message, which follows a few lines of bookkeeping at most. */
const SEARCHED_RECORDS = 2000;

export type Identity = Pick<InputFile, 'sessionId' | 'cwd'>;

/** Reads the start of a transcript. A file that gets no id is not one. */
export async function identify(file: InputFile): Promise<Identity> {
  let { sessionId } = file;
  let cwd: string | undefined;
  let firstMessage: string | undefined;
  let seen = 0;
  for await (const records of readRecords(latestBytes(file), file.path)) {
    for (const record of records) {
      seen++;
      if (!('value' in record) || typeof record.value.type !== 'string') continue;
      const { type, message, timestamp } = record.value;
      sessionId ??= asText(record.value.sessionId);
      cwd ??= asText(record.value.cwd);
      if (['user', 'assistant'].includes(type) && isJsonObject(message)) {
        // Two exports can open with the same words, so the name is part of the hash unless the message has a time.
        const distinction =
          record.value.parentUuid === null ? (asText(timestamp) ?? '') : file.relativePath;
        firstMessage ??= shortHash(JSON.stringify(limitNesting(message)), distinction);
      }
      if (sessionId && cwd) return { sessionId, cwd };
    }
    if (seen > SEARCHED_RECORDS) break;
  }
  return { sessionId: sessionId ?? firstMessage, cwd };
}
