import { asNumber, asObject, asText, type JsonObject } from '../../../base/json.ts';
import { type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { flattenContent } from '../../shared/blocks.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { assistantContents } from './assistant.ts';
import type { EntryContext } from './context.ts';
import { resultContent } from './result.ts';
import { ownCommand, userContents } from './user.ts';

function injected({ content }: JsonObject, context: EntryContext): EntryContent[] {
  const { text } = flattenContent(content, context.media);
  return text.trim() ? [{ kind: 'injected', text }] : [];
}

function compaction({ summary, tokensBefore }: JsonObject): EntryContent {
  return {
    kind: 'compaction',
    summary: asText(summary) ?? '',
    tokensBefore: asNumber(tokensBefore),
  };
}

function messageContents(record: JsonObject, context: EntryContext): EntryContent[] {
  const message = asObject(record.message);
  switch (message.role) {
    case 'user':
      return userContents(message, context);
    case 'assistant':
      return assistantContents(message, context);
    case 'toolResult':
      return [resultContent(message, context)];
    case 'bashExecution':
      return [ownCommand(message)];
    // Format 2 says `hookMessage` for `custom`.
    case 'custom':
    case 'hookMessage':
    case 'system':
      return injected(message, context);
    default:
      return [unknownEvent(context, `message of role ${asText(message.role) ?? 'none'}`, record)];
  }
}

/** What an entry says. */
export function entryContents(record: JsonObject, context: EntryContext): EntryContent[] {
  switch (record.type) {
    case 'message':
      return messageContents(record, context);
    case 'custom_message':
      return injected(record, context);
    case 'compaction':
      return [compaction(record)];
    case 'branch_summary': {
      const parts = textParts('markdown', record.summary);
      return [event('recap', 'Summary of a branch that was left', '', { parts })];
    }
    case 'thinking_level_change':
      // Every session begins by stating its level.
      return context.isAtStart ? [] : [event('mode', 'Thinking', asText(record.thinkingLevel))];
    case 'label':
      return asText(record.label) ? [event('notice', 'Bookmark', asText(record.label))] : [];
    // A change of model shows at the next reply, and `custom` is an extension's own state.
    case 'model_change':
    case 'custom':
    case 'context_edit':
    case 'session_info':
    case 'usage':
      return [];
    default:
      return [unknownEvent(context, `record of type ${asText(record.type) ?? 'none'}`, record)];
  }
}
