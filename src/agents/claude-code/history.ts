import { asObject, asText, type JsonObject } from '../../base/json.ts';
import { isoTime } from '../../base/time.ts';
import type { HistoryPrompt } from '../../model/input.ts';

/** Reads a line of `history.jsonl`. */
export function historyPrompt(record: JsonObject): HistoryPrompt {
  const pasted = Object.values(asObject(record.pastedContents)).flatMap(
    (paste) => asText(asObject(paste).content) ?? [],
  );
  return {
    text: [asText(record.display) ?? '', ...pasted].join('\n\n'),
    timestamp: isoTime(record.timestamp),
    cwd: asText(record.project),
    sessionId: asText(record.sessionId),
  };
}
