import type { RecordDetails } from '../../agents/agent.ts';
import { filesByAgent } from '../../agents/choose.ts';
import type { JsonObject } from '../../base/json.ts';
import { filesOf, type SessionInput } from '../../model/input.ts';
import { Redactor } from '../../redact/redactor.ts';
import { mapTexts, studyTexts } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';

async function* readDetails(
  input: SessionInput,
  withResults: boolean,
): AsyncGenerator<RecordDetails> {
  for (const [agent, files] of await filesByAgent(input)) {
    for (const { path, generations } of filesOf({ ...input, files }, 'transcript', 'agent')) {
      for (const bytes of generations) {
        yield* agent.recordDetails?.(bytes, path, { withResults }) ?? [];
      }
    }
  }
}

/** What each record of a session's transcripts says about itself, redacted like the session. */
export async function recordsOf(
  catalog: Catalog,
  id: string,
  withResults: boolean,
): Promise<JsonObject[]> {
  const input = catalog.inputOf(id);
  if (!input) return [];
  const redactor = new Redactor(catalog.policy);
  const distinct = new Map<string, JsonObject>();
  for await (const { record, details } of readDetails(input, withResults)) {
    // A secret is recognised in a message's text, and may recur in its details.
    studyTexts(redactor, { detail: record });
    distinct.set(JSON.stringify(details), details);
  }
  const all = { detail: [...distinct.values()] };
  return mapTexts(all, (text, field) => redactor.redact(text, field)).detail;
}
