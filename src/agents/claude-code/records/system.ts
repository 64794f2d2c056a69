import { stripAnsi } from '../../../base/ansi.ts';
import { formatTokens } from '../../../base/format.ts';
import { asList, asObject, asText, isJsonObject } from '../../../base/json.ts';
import { type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { blocksOf } from './blocks.ts';
import { type RecordContext, unknownEvent } from './context.ts';
import type { ClaudeRecord } from './schema.ts';
import { saidContents } from './user.ts';

type Reader = (record: ClaudeRecord, context: RecordContext) => EntryContent[];

function asCount(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

/** The error may hold response headers, so only its status and innermost message are kept. */
function errorSummary({ error, cause }: ClaudeRecord): string {
  let message = asText(error);
  for (
    let inner = error, depth = 0;
    isJsonObject(inner) && depth < 5;
    inner = inner.error ?? inner.cause, depth++
  ) {
    message = asText(inner.message) ?? asText(inner.code) ?? message;
  }
  return [asCount(asObject(error).status), message ?? asText(asObject(cause).code)]
    .filter(Boolean)
    .join(' ');
}

const compaction: Reader = ({ compactMetadata }) => {
  const { trigger, preTokens, postTokens } = asObject(compactMetadata);
  const tokens = { tokensBefore: asCount(preTokens), tokensAfter: asCount(postTokens) };
  return [{ kind: 'compaction', trigger: asText(trigger), ...tokens, summary: '' }];
};

const stopHooks: Reader = (record) => {
  const errors = asList(record.hookErrors).flatMap((error) =>
    textParts('terminal', error, 'error'),
  );
  if (errors.length === 0 && record.preventedContinuation !== true) return [];
  return [
    event('hook', 'Stop hook', asText(record.stopReason), {
      failed: errors.length > 0,
      parts: errors,
    }),
  ];
};

const fallback: Reader = ({ originalModel, fallbackModel, content }) => {
  const models = [originalModel, fallbackModel].flatMap((model) => asText(model) ?? []);
  return [
    event('model', 'Model fell back', models.join(' → '), { parts: textParts('text', content) }),
  ];
};

function notice(label: string): Reader {
  return ({ content, level }) => [
    event('notice', label, '', { failed: level === 'error', parts: textParts('text', content) }),
  ];
}

/** Version 1.0 announced each hook, and then its end, with no subtype. */
const untyped: Reader = (record, context) => {
  const text = stripAnsi(asText(record.content) ?? '');
  if (/^Running \S+\.\.\.$| completed successfully$|^$/.test(text)) return [];
  if (record.toolUseID === undefined) return notice('Notice')(record, context);
  const failed = /\bfailed with\b/.test(text);
  return [
    event('hook', 'Hook', '', {
      failed,
      parts: textParts('terminal', record.content, failed ? 'error' : 'output'),
    }),
  ];
};

const READERS = new Map<string | undefined, Reader>([
  [undefined, untyped],
  ['compact_boundary', compaction],
  ['api_error', (record) => [event('api-error', 'API error, retried', errorSummary(record))]],
  [
    'local_command',
    (record, context) => saidContents(blocksOf(record.content), { machine: 'command' }, context),
  ],
  ['stop_hook_summary', stopHooks],
  ['turn_duration', () => []],
  // Its text holds a private link to the session.
  ['bridge_status', () => [event('notice', 'Remote control', 'Connected')]],
  [
    'away_summary',
    ({ content }) => [event('recap', 'Recap', '', { parts: textParts('markdown', content) })],
  ],
  [
    'microcompact_boundary',
    ({ microcompactMetadata }) => {
      const saved = asCount(asObject(microcompactMetadata).tokensSaved);
      return [
        event(
          'notice',
          'Old tool output cleared',
          saved ? `${formatTokens(saved)} tokens freed` : '',
        ),
      ];
    },
  ],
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
  return read
    ? read(record, context)
    : [unknownEvent(context, `system line of subtype ${record.subtype ?? ''}`, record)];
}
