import { stripAnsi } from '../../base/ansi.ts';
import type { Item, ToolCall } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { partsOf, threadTitle, wordsOf } from '../../session/display/items.ts';
import { type OpenSession, type Placed, placedItems } from '../../session/display/open-session.ts';
import { roleOf } from '../../session/display/passages.ts';
import { partText } from '../../session/part-text.ts';
import type { CallViews } from '../../session/tools/describe.ts';
import { conversationJson } from './conversation.ts';
import { parentsOf } from './parents.ts';
import type { EntryJson, Session, ToolCall as ToolCallJson } from './public-types.ts';

/** The paragraphs of an item's `text`. Some may be empty. */
function textsOf(item: Item): string[] {
  if (item.kind === 'event') {
    const heading = [item.label, item.summary].filter(Boolean).join(': ');
    return [heading, ...item.parts.map(partText)];
  }
  const words = stripAnsi(wordsOf(item));
  return item.kind === 'command' ? [words, stripAnsi(item.output)] : [words];
}

export function toolCallJson(call: ToolCall, viewOf: CallViews): ToolCallJson {
  return {
    id: call.id,
    name: call.name,
    input: call.input ?? null,
    outcome: viewOf(call).outcome,
    output: call.result && stripAnsi(call.result.text),
    subagents: call.subagentIds,
  };
}

/** Finding a `parent` takes the whole session, so it is the caller's to give. */
export function entryJson(
  { item, turn, thread }: Placed,
  { viewOf }: OpenSession,
  parent?: string,
): EntryJson {
  const parts = partsOf(item, viewOf);
  const attachments = parts.flatMap((part) => (part.kind === 'media' ? part.media : []));
  return {
    id: item.anchor,
    parent,
    thread: thread.id,
    turn: turn.number,
    role: roleOf(item),
    text: textsOf(item).filter(Boolean).join('\n'),
    abandoned: turn.abandoned,
    timestamp: item.timestamp,
    model: item.facts.model,
    tool: item.kind === 'call' ? toolCallJson(item, viewOf) : undefined,
    attachments: attachments.length > 0 ? attachments : undefined,
  };
}

export function entriesJson(opened: OpenSession): EntryJson[] {
  const { threads } = opened.session;
  const parents = parentsOf(threads);
  return placedItems(threads).map((placed) => entryJson(placed, opened, parents.get(placed.item)));
}

export function sessionJson(summary: SessionSummary, opened: OpenSession): Session {
  const subagents = opened.session.threads.filter(({ subagent }) => subagent);
  return {
    ...conversationJson(summary),
    subagents: subagents.map((thread) => ({
      id: thread.id,
      title: threadTitle(thread),
      type: thread.subagent?.type,
      startedBy: thread.subagent?.startedBy?.anchor,
    })),
    entries: entriesJson(opened),
  };
}
