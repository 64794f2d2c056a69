import { asNumber, asObject, asText, type JsonObject } from '../../../base/json.ts';
import { firstLine } from '../../../base/text.ts';
import type { EventType } from '../../../model/session.ts';
import { command, type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { summaryAsMarkdown } from '../../shared/tagged-summary.ts';

type Describe = (data: JsonObject) => EntryContent[];

/** These say nothing that a reader wants, or repeat another event. */
const BOOKKEEPING = new Set(
  `assistant.intent assistant.turn_end assistant.turn_start assistant.usage hook.start
  session.auto_mode_resolved session.autopilot_objective_changed session.compaction_start
  session.completion_receipt session.context_changed session.idle session.mode_notice_delivered
  session.model_change session.model_deselected session.permission_recovery session.plan_changed
  session.remote_steerable_changed session.resume session.session_limits_changed session.shutdown
  session.snapshot_rewind session.start session.task_complete session.title_changed
  session.usage_checkpoint session.usage_info session.workspace_file_changed subagent.completed
  subagent.configured subagent.deselected subagent.failed subagent.started system.message
  tool_search.activated`.split(/\s+/),
);
const BOOKKEEPING_FAMILIES =
  /^(?:permission\.|external_tool\.|(?:session|assistant)\.fusion_|session\.(?:canvas\.|schedule_))/;

/** An event whose first line stands in its row, with the whole text behind it. */
function remark(type: EventType, label: string, said: unknown, failed = false): EntryContent[] {
  const text = asText(said)?.trim() ?? '';
  const summary = firstLine(text);
  const parts = summary === text ? [] : textParts('text', text, failed ? 'error' : 'output');
  return [event(type, label, summary, { failed, parts })];
}

function compaction(data: JsonObject): EntryContent[] {
  if (data.success === false) return remark('api-error', 'Compaction failed', data.error, true);
  return [
    {
      kind: 'compaction',
      summary: summaryAsMarkdown(asText(data.summaryContent) ?? ''),
      trigger: asText(data.trigger),
      tokensBefore: asNumber(data.preCompactionTokens),
      tokensAfter: asNumber(data.postCompactionTokens),
    },
  ];
}

function hookEnd({ success, hookType, error }: JsonObject): EntryContent[] {
  if (success !== false) return [];
  return remark('hook', `${asText(hookType) ?? 'A'} hook`, asObject(error).message, true);
}

function notification({ content }: JsonObject): EntryContent[] {
  const text = asText(content)?.replace(/<\/?system_notification>/g, '');
  return remark('notification', 'Notification', text);
}

function skill({ name, content }: JsonObject): EntryContent[] {
  const parts = textParts('markdown', content);
  return [event('context', 'Skill loaded', asText(name), { parts })];
}

function permissions({ allowAllPermissions }: JsonObject): EntryContent[] {
  return [{ kind: 'permission-mode', mode: allowAllPermissions ? 'allow all' : 'default' }];
}

const NOTICES = new Map<string, Describe>(
  Object.entries({
    abort: () => [event('interruption', 'Interrupted by the user')],
    'hook.end': hookEnd,
    'session.compaction_complete': compaction,
    'session.context_cleared': () => [event('notice', 'Context cleared')],
    'session.error': ({ message }) => remark('api-error', 'Error', message, true),
    'session.handoff': ({ summary }) => remark('notice', 'Session handed over', summary),
    'session.info': ({ message }) => remark('notice', 'Notice', message),
    'session.mode_changed': ({ newMode }) => remark('mode', 'Mode', newMode),
    'session.permissions_changed': permissions,
    'session.truncation': () => [event('notice', 'Earlier messages left the context')],
    'session.warning': ({ message }) => remark('notice', 'Warning', message),
    'skill.invoked': skill,
    'subagent.selected': ({ agentName }) => remark('mode', 'Agent', agentName),
    'system.notification': notification,
    'tool.user_requested': (data) => [command('!', asText(asObject(data.arguments).command) ?? '')],
  } satisfies Record<string, Describe>),
);

/** What an event shows that depends on no other event. Undefined when its type is not known. */
export function noticeContents(type: string, data: JsonObject): EntryContent[] | undefined {
  if (BOOKKEEPING.has(type) || BOOKKEEPING_FAMILIES.test(type)) return [];
  return NOTICES.get(type)?.(data);
}
