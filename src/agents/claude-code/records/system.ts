import { stripAnsi } from '../../../base/ansi.ts';
import { formatTokens } from '../../../base/format.ts';
import { asList, asNumber, asObject, asText, isJsonObject } from '../../../base/json.ts';
import { type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { blocksOf } from '../../shared/blocks.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import type { RecordContext } from './context.ts';
import type { ClaudeRecord } from './schema.ts';
import { saidContents } from './user.ts';

type Reader = (record: ClaudeRecord, context: RecordContext) => EntryContent[];

const MAX_ERROR_DEPTH = 5;

/** The error may hold response headers, so only its status and innermost message are kept. */
function errorSummary({ error, cause }: ClaudeRecord): string {
  let message = asText(error);
  let inner = error;
  for (let depth = 0; depth < MAX_ERROR_DEPTH && isJsonObject(inner); depth++) {
    message = asText(inner.message) ?? asText(inner.code) ?? message;
    inner = inner.error ?? inner.cause;
  }
  message ??= asText(asObject(cause).code);
  const status = asNumber(asObject(error).status);
  return [status, message].filter(Boolean).join(' ');
}

const compaction: Reader = ({ compactMetadata }) => {
  const { trigger, preTokens, postTokens } = asObject(compactMetadata);
  return [
    {
      kind: 'compaction',
      trigger: asText(trigger),
      tokensBefore: asNumber(preTokens),
      tokensAfter: asNumber(postTokens),
      summary: '',
    },
  ];
};

const microcompaction: Reader = ({ microcompactMetadata }) => {
  const saved = asNumber(asObject(microcompactMetadata).tokensSaved);
  const summary = saved ? `${formatTokens(saved)} tokens freed` : '';
  return [event('notice', 'Old tool output cleared', summary)];
};

const localCommand: Reader = ({ content }, context) =>
  saidContents(blocksOf(content), { machine: 'command' }, context);

const stopHooks: Reader = ({ hookErrors, preventedContinuation, stopReason }) => {
  const parts = asList(hookErrors).flatMap((error) => textParts('terminal', error, 'error'));
  const failed = parts.length > 0;
  if (!failed && preventedContinuation !== true) return [];
  return [event('hook', 'Stop hook', asText(stopReason), { failed, parts })];
};

const recap: Reader = ({ content }) => {
  const parts = textParts('markdown', content);
  return [event('recap', 'Recap', '', { parts })];
};

const fallback: Reader = ({ originalModel, fallbackModel, content }) => {
  const models = [originalModel, fallbackModel].flatMap((model) => asText(model) ?? []);
  const parts = textParts('text', content);
  return [event('model', 'Model fell back', models.join(' → '), { parts })];
};

function notice(label: string): Reader {
  return ({ content, level }) => {
    const parts = textParts('text', content);
    return [event('notice', label, '', { failed: level === 'error', parts })];
  };
}

/** Version 1.0 announced each hook, and then its end, with no subtype. */
const untyped: Reader = (record, context) => {
  const text = stripAnsi(asText(record.content) ?? '');
  const isRoutine = /^Running \S+\.\.\.$| completed successfully$/.test(text);
  if (text === '' || isRoutine) return [];
  if (record.toolUseID === undefined) return notice('Notice')(record, context);
  const failed = /\bfailed with\b/.test(text);
  const parts = textParts('terminal', record.content, failed ? 'error' : 'output');
  return [event('hook', 'Hook', '', { failed, parts })];
};

const READERS = new Map<string | undefined, Reader>([
  [undefined, untyped],
  ['compact_boundary', compaction],
  ['microcompact_boundary', microcompaction],
  ['api_error', (record) => [event('api-error', 'API error, retried', errorSummary(record))]],
  ['local_command', localCommand],
  ['stop_hook_summary', stopHooks],
  ['turn_duration', () => []],
  // Its text holds a private link to the session.
  ['bridge_status', () => [event('notice', 'Remote control', 'Connected')]],
  ['away_summary', recap],
  ['model_refusal_fallback', fallback],
  ['model_fallback', fallback],
  ['informational', notice('Notice')],
  ['scheduled_task_fire', notice('Scheduled task started')],
  ['memory_saved', notice('Memory saved')],
  ['agents_killed', notice('Subagents stopped')],
  ['permission_retry', notice('Permission asked again')],
]);

export function systemContents(record: ClaudeRecord, context: RecordContext): EntryContent[] {
  const read = READERS.get(record.subtype);
  if (read) return read(record, context);
  return [unknownEvent(context, `system line of subtype ${record.subtype ?? ''}`, record)];
}
