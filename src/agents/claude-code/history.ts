import { asObject, asText, type JsonObject } from '../../base/json.ts';
import { isoTime } from '../../base/time.ts';
import type { HistoryPrompt, InputFile } from '../../model/input.ts';
import { readRecords } from './formats/records.ts';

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

/** The prompts in every generation of some `history.jsonl` files, each once. */
export async function readHistory(files: readonly InputFile[]): Promise<HistoryPrompt[]> {
  const prompts = new Map<string, HistoryPrompt>();
  for (const file of files) {
    for (const generation of file.generations) {
      for await (const records of readRecords(generation, file.path)) {
        for (const record of records) {
          const prompt = 'value' in record ? historyPrompt(record.value) : undefined;
          if (prompt?.text.trim()) prompts.set(`${prompt.timestamp ?? ''} ${prompt.text}`, prompt);
        }
      }
    }
  }
  return [...prompts.values()];
}
