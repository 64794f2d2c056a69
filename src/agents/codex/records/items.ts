import { asText, type JsonObject } from '../../../base/json.ts';
import { type EntryContent, event, prompt, textParts } from '../../../session/entries/contents.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { flatten } from './blocks.ts';
import { callContent, imageContents, toolSearchResult, webSearchContents } from './calls.ts';
import type { RecordContext } from './context.ts';
import { replyContents } from './reply.ts';
import { resultContent } from './results.ts';
import { userContents } from './user.ts';

/** Encrypted summaries, snapshots of the working tree, and lists of tools. */
const BOOKKEEPING = `compaction compaction_summary compaction_trigger context_compaction
  ghost_snapshot additional_tools configuration_update`.split(/\s+/);
const MAIL_HEADER = /^Message Type: (\w+)\n(?:.*\n){0,5}?Payload:\n?/;

function textOf(content: unknown, { media }: RecordContext, separator: string): string {
  return flatten(content, media).texts.join(separator).trim();
}

function messageContents(item: JsonObject, context: RecordContext): EntryContent[] {
  const { role, content } = item;
  if (role === 'developer' || role === 'system') return [];
  if (content === undefined) return [unknownEvent(context, 'message with no content', item)];
  if (role === 'user') return userContents(content, context);
  if (role === 'assistant') return replyContents(textOf(content, context, '\n\n'));
  return [unknownEvent(context, `message of role ${asText(role) ?? 'none'}`, item)];
}

/** OpenAI's models give only a summary of their reasoning. Local ones give all of it. */
function thinkingContents(
  { summary, content }: JsonObject,
  context: RecordContext,
): EntryContent[] {
  const text = textOf(content, context, '\n\n') || textOf(summary, context, '\n\n');
  return text ? [{ kind: 'thinking', text }] : [];
}

/** What one agent of a team sent to another. */
export function mailContents(mail: JsonObject, context: RecordContext): EntryContent[] {
  const whole = flatten(mail.content, context.media).texts.join('');
  const [header = '', type] = MAIL_HEADER.exec(whole) ?? [];
  const text = whole.slice(header.length).trim();
  if (type === 'NEW_TASK' && text) return [prompt(text, 'agent')];
  const label = `Message from ${asText(mail.author) ?? 'another agent'}`;
  const parts = textParts('markdown', text, 'input');
  return [event('message', label, text ? '' : 'Its text is encrypted', { parts })];
}

/** What a response item says. These are what the model saw, so they are the conversation. */
export function itemContents(item: JsonObject, context: RecordContext): EntryContent[] {
  const type = asText(item.type) ?? 'none';
  switch (type) {
    case 'message':
      return messageContents(item, context);
    case 'reasoning':
      return thinkingContents(item, context);
    case 'agent_message':
      return mailContents(item, context);
    case 'function_call':
    case 'custom_tool_call':
      return [callContent(item, context)];
    case 'local_shell_call':
      return [callContent(item, context, 'local_shell')];
    case 'tool_search_call':
      return [callContent(item, context, 'tool_search')];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return [resultContent(item, context)];
    case 'tool_search_output':
      return [toolSearchResult(item, context)];
    case 'web_search_call':
      return webSearchContents(item, context);
    case 'image_generation_call':
      return imageContents(item, context);
    default:
      return BOOKKEEPING.includes(type)
        ? []
        : [unknownEvent(context, `item of type ${type}`, item)];
  }
}
