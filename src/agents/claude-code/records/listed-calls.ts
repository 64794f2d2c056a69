import { isDeepStrictEqual } from 'node:util';
import { shortHash } from '../../../base/hash.ts';
import {
  asList,
  asObject,
  asText,
  type JsonObject,
  limitNesting,
  tryParseJson,
} from '../../../base/json.ts';
import type { EntryContent } from '../../../session/entries/contents.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { callContent, resultContent } from './calls.ts';
import type { RecordContext } from './context.ts';
import type { ClaudeRecord } from './schema.ts';

// Claude Code writes a call as a block of its message. Some programs that write transcripts in its
// form list calls in `toolCalls` beside the message, and they differ in what they name the fields.

interface ListedCall {
  id?: string;
  name: string;
  input: unknown;
  output: unknown;
  isError: boolean;
}

function readCall(listed: JsonObject): ListedCall | undefined {
  const call = { ...listed, ...asObject(listed.function) };
  const name = asText(call.name ?? call.tool ?? call.toolName);
  if (name === undefined) return undefined;
  const given = call.input ?? call.arguments ?? call.args ?? call.parameters;
  const input = typeof given === 'string' ? (tryParseJson(given) ?? given) : given;
  return {
    id: asText(call.id),
    name,
    input: limitNesting(input),
    output: call.result ?? call.output ?? asText(call.error),
    isError: Boolean(call.is_error ?? call.isError ?? call.error),
  };
}

function isSameCall({ id, name, input }: ListedCall, block: EntryContent): boolean {
  if (block.kind !== 'call') return false;
  return id ? block.id === id : block.name === name && isDeepStrictEqual(block.input, input);
}

function contentsOf(call: ListedCall, madeUpId: string): EntryContent[] {
  const id = call.id ?? madeUpId;
  const content = callContent(id, call.name, call.input);
  if (call.output === undefined) {
    // Without an id of its own, no later line can answer it.
    return [call.id ? content : { ...content, outcome: 'unrecorded' }];
  }
  const text = asText(call.output) ?? JSON.stringify(limitNesting(call.output));
  return [content, resultContent(id, { text, media: [], isError: call.isError })];
}

/** The calls in a record's `toolCalls`, less those that are among the `blocks` of its message. */
export function listedCalls(
  record: ClaudeRecord,
  blocks: readonly EntryContent[],
  context: RecordContext,
): EntryContent[] {
  return asList(record.toolCalls).flatMap((listed, position) => {
    const call = readCall(asObject(listed));
    if (!call) return [unknownEvent(context, 'entry of toolCalls', { listed })];
    if (blocks.some((block) => isSameCall(call, block))) return [];
    const facts = [record.uuid, record.timestamp, position, call.name, call.input];
    return contentsOf(call, shortHash(JSON.stringify(facts)));
  });
}
