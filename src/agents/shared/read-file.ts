import { errorCode, unreadable } from '../../base/errors.ts';
import { formatNumber } from '../../base/format.ts';
import { asObject } from '../../base/json.ts';
import type { InputFile } from '../../model/input.ts';
import type { Transcript } from '../../session/entries/transcript.ts';
import { type Format, readRecords } from './format.ts';

function limitMessage(limit: number): string {
  return (
    `Its session has over ${formatNumber(limit)} records, and those from here on are not shown. ` +
    'The archive keeps them. Raise max_memory_mb to see more.'
  );
}

/**
 * Goes through every generation of a file. `begin` is called before each, and gives the function
 * that takes its records. A fault in the file, or the limit on records, ends in a notice.
 */
export async function readFile<Parsed extends { line: number }>(
  file: InputFile,
  formats: readonly Format<Parsed>[],
  transcript: Transcript,
  begin: () => (record: Parsed) => void,
): Promise<void> {
  const { path, generations } = file;
  const { limits, counter, notices } = transcript;
  for (const bytes of generations) {
    if (transcript.isCutShort) return;
    transcript.beginFile(path);
    const take = begin();
    try {
      for await (const record of readRecords(formats, bytes, path, limits.skim)) {
        if (counter.tally.read >= limits.records) {
          transcript.isCutShort = true;
          notices.push({ path, line: record.line, message: limitMessage(limits.records) });
          break;
        }
        take(record);
      }
    } catch (error) {
      // A spill file that cannot be written is no fault of this file.
      if (!errorCode(error) || asObject(error).syscall === 'write') throw error;
      transcript.isComplete = false;
      notices.push({ path: bytes.location, message: unreadable(error) });
    }
  }
}
