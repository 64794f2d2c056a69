import type { ToolCall } from '../../model/session.ts';
import type { Draft, EntryContent, ResultContent } from './contents.ts';
import type { KeptEntry } from './entry.ts';

/** A call with its result, before either has a turn. */
export interface PairedCall {
  threadId: string;
  /** Of the response that made the call. */
  responseId?: string;
  call: Draft<ToolCall>;
  answer?: ResultContent;
}

/** The id of the call that a content makes or answers, if it does. */
export function callIdsOf(content: EntryContent): string[] {
  if (content.kind === 'call') return [content.id];
  return content.kind === 'result' ? [content.callId] : [];
}

/** The calls of one thread, in order, each with the first result that names it. */
export function pairCalls(entries: readonly KeptEntry[]): PairedCall[] {
  const pairs: PairedCall[] = [];
  const latestById = new Map<string, PairedCall>();
  // A quick tool's result is sometimes written before its call.
  const earlyById = new Map<string, ResultContent>();

  for (const { threadId, facts, contents } of entries) {
    for (const content of contents) {
      if (content.kind === 'call') {
        const answer = earlyById.get(content.id);
        const pair = { threadId, responseId: facts.responseId, call: content, answer };
        earlyById.delete(content.id);
        latestById.set(content.id, pair);
        pairs.push(pair);
      } else if (content.kind === 'result') {
        const pair = latestById.get(content.callId);
        if (pair) pair.answer ??= content;
        else if (!earlyById.has(content.callId)) earlyById.set(content.callId, content);
      }
    }
  }
  return pairs;
}
