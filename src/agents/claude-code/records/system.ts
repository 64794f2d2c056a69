import { stripAnsi } from '../../../base/ansi.ts';
import { formatTokens } from '../../../base/format.ts';
import { asList, asObject, asText, isJsonObject } from '../../../base/json.ts';
import {
  event,
  type Happening,
  type LineContext,
  textParts,
  unknownEvent,
} from '../../../session/entries/contents.ts';
import { blocksOf } from './content.ts';
import type { Line } from './schema.ts';
import { saidHappenings } from './user.ts';

type Reader = (line: Line, context: LineContext) => Happening[];

function asCount(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

/** The error may hold response headers, so only its status and innermost message are kept. */
function errorSummary({ error, cause }: Line): string {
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

const stopHooks: Reader = (line) => {
  const errors = asList(line.hookErrors).flatMap((error) => textParts('terminal', error, 'error'));
  if (errors.length === 0 && line.preventedContinuation !== true) return [];
  return [
    event('hook', 'Stop hook', asText(line.stopReason), {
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
const untyped: Reader = (line, context) => {
  const text = stripAnsi(asText(line.content) ?? '');
  if (/^Running \S+\.\.\.$| completed successfully$|^$/.test(text)) return [];
  if (line.toolUseID === undefined) return notice('Notice')(line, context);
  const failed = /\bfailed with\b/.test(text);
  return [
    event('hook', 'Hook', '', {
      failed,
      parts: textParts('terminal', line.content, failed ? 'error' : 'output'),
    }),
  ];
};

const READERS = new Map<string | undefined, Reader>([
  [undefined, untyped],
  ['compact_boundary', compaction],
  ['api_error', (line) => [event('api-error', 'API error, retried', errorSummary(line))]],
  [
    'local_command',
    (line, context) => saidHappenings(blocksOf(line.content), { machine: 'command' }, context),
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

export function systemHappenings(line: Line, context: LineContext): Happening[] {
  const read = READERS.get(line.subtype);
  return read
    ? read(line, context)
    : [unknownEvent(context, `system line of subtype ${line.subtype ?? ''}`, line)];
}
