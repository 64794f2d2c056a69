import { asText } from '../../../base/json.ts';
import {
  event,
  type Happening,
  type LineContext,
  unknownEvent,
} from '../../../session/entries/contents.ts';
import { assistantHappenings } from './assistant.ts';
import { attachmentHappenings } from './attachment.ts';
import type { Line } from './schema.ts';
import { systemHappenings } from './system.ts';
import { userHappenings } from './user.ts';

/** Lines that are no part of the conversation. Those that describe the session are read by `SessionFacts`. */
const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-shape atis-latch
  attribution-snapshot bridge-session content-replacement continued-in cost-state custom-title dev-mods ended-by-model
  file-history-delta file-history-snapshot fork-context-ref frame-link history-suppression isolation-latch last-prompt
  memory-mode mode observer-ref permission-mode progress queue-operation relocated session-owner summary tag
  teleported-from tools-used worktree-state`.split(/\s+/),
);

function pullRequest({ prNumber, prUrl, prRepository }: Line): Happening {
  const number = typeof prNumber === 'number' ? `#${prNumber}` : '';
  return event('pull-request', 'Pull request', `${asText(prRepository) ?? ''}${number}`, {
    url: asText(prUrl),
  });
}

function ownHappenings(line: Line, context: LineContext): Happening[] {
  const { type = 'none' } = line;
  if (type === 'user' || type === 'assistant') {
    if (line.message?.content === undefined)
      return [unknownEvent(context, `${type} line with no content`, line)];
    return type === 'user' ? userHappenings(line, context) : assistantHappenings(line, context);
  }
  if (type === 'system') return systemHappenings(line, context);
  if (type === 'attachment') return attachmentHappenings(line, context);
  if (type === 'pr-link') return [pullRequest(line)];
  return BOOKKEEPING.has(type) || type.startsWith('artifact-')
    ? []
    : [unknownEvent(context, `line of type ${type}`, line)];
}

/** What one line says. */
export function lineHappenings(line: Line, context: LineContext): Happening[] {
  const mode = asText(line.permissionMode);
  const own = ownHappenings(line, context);
  return mode ? [...own, { kind: 'permission-mode', mode }] : own;
}
