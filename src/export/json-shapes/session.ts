import { stripAnsi } from '../../base/ansi.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { partsOf, threadTitle, wordsOf } from '../../session/display/items.ts';
import { type OpenSession, type Placed, placedItems } from '../../session/display/open-session.ts';
import { roleOf } from '../../session/display/passages.ts';
import { partText } from '../../session/part-text.ts';
import { conversationJson } from './conversation.ts';
import type { EntryJson, Session } from './public-types.ts';

export function entryJson({ item, turn, thread }: Placed, { viewOf }: OpenSession): EntryJson {
  const parts = partsOf(item, viewOf);
  const attachments = parts.flatMap((part) => (part.kind === 'media' ? part.media : []));
  const heading =
    item.kind === 'event'
      ? [item.label, item.summary].filter(Boolean).join(': ')
      : stripAnsi(wordsOf(item));
  const extra =
    item.kind === 'event'
      ? parts.map(partText)
      : item.kind === 'command'
        ? [stripAnsi(item.output)]
        : [];
  return {
    id: item.anchor,
    thread: thread.id,
    turn: turn.number,
    role: roleOf(item),
    text: [heading, ...extra].filter(Boolean).join('\n'),
    abandoned: turn.abandoned,
    timestamp: item.timestamp,
    model: item.facts.model,
    tool:
      item.kind === 'call'
        ? {
            id: item.id,
            name: item.name,
            input: item.input ?? null,
            outcome: viewOf(item).outcome,
            output: item.result && stripAnsi(item.result.text),
            subagents: item.subagentIds,
          }
        : undefined,
    attachments: attachments.length > 0 ? attachments : undefined,
  };
}

export function entriesJson(opened: OpenSession): EntryJson[] {
  return placedItems(opened.session.threads).map((placed) => entryJson(placed, opened));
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
