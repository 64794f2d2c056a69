import { asText } from '../../../base/json.ts';
import { type EntryContent, event } from '../../../session/entries/contents.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { assistantContents } from './assistant.ts';
import { attachmentContents } from './attachment.ts';
import { blocksOf } from '../../shared/blocks.ts';
import type { RecordContext } from './context.ts';
import type { ClaudeRecord } from './schema.ts';
import { sdkEventContents } from './sdk-events.ts';
import { systemContents } from './system.ts';
import { saidContents, userContents } from './user.ts';

/** Records that are no part of the conversation. `FactCollector` reads some of them. */
const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-shape
  atis-latch attribution-snapshot bridge-session content-replacement continued-in cost-state
  custom-title dev-mods ended-by-model file-history-delta file-history-snapshot fork-context-ref
  frame-link history-suppression isolation-latch last-prompt memory-mode mode observer-ref
  permission-mode progress relocated session-owner summary tag teleported-from tools-used
  worktree-state`.split(/\s+/),
);

function pullRequest({ prNumber, prUrl, prRepository }: ClaudeRecord): EntryContent {
  const repository = asText(prRepository) ?? '';
  const number = typeof prNumber === 'number' ? `#${prNumber}` : '';
  return event('pull-request', 'Pull request', repository + number, { url: asText(prUrl) });
}

/** Of the queue's records, only one that adds a prompt says anything. */
function queuedPrompt(record: ClaudeRecord, context: RecordContext): EntryContent[] {
  if (record.operation !== 'enqueue') return [];
  const said = saidContents(blocksOf(record.content), 'queued', context);
  return said.filter(({ kind }) => kind === 'prompt');
}

function ownContents(record: ClaudeRecord, context: RecordContext): EntryContent[] {
  const { type = 'none' } = record;
  if (type === 'user' || type === 'assistant') {
    if (record.message?.content === undefined) {
      return [unknownEvent(context, `${type} line with no content`, record)];
    }
    return type === 'user' ? userContents(record, context) : assistantContents(record, context);
  }
  const ofSdk = sdkEventContents(record);
  if (ofSdk) return ofSdk;
  if (type === 'system') return systemContents(record, context);
  if (type === 'attachment') return attachmentContents(record, context);
  if (type === 'pr-link') return [pullRequest(record)];
  if (BOOKKEEPING.has(type) || type.startsWith('artifact-')) return [];
  return [unknownEvent(context, `line of type ${type}`, record)];
}

/** What one record says. */
export function recordContents(record: ClaudeRecord, context: RecordContext): EntryContent[] {
  if (record.type === 'queue-operation') return queuedPrompt(record, context);
  const mode = asText(record.permissionMode);
  const own = ownContents(record, context);
  return mode ? [...own, { kind: 'permission-mode', mode }] : own;
}
