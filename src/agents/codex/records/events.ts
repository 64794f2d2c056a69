import { asObject, asText, type JsonObject } from '../../../base/json.ts';
import { firstLine } from '../../../base/text.ts';
import { command, type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { REVIEW_TOOL } from '../tools/names.ts';
import { callOf } from './calls.ts';
import type { RecordContext } from './context.ts';
import { textResult } from './results.ts';

/** These repeat a response item, or are read for facts alone. */
const UNSHOWN = new Set(
  `agent_message agent_reasoning agent_reasoning_raw_content agent_reasoning_section_break
  context_compacted deprecation_notice guardian_assessment hook_completed hook_started
  injected_message item_completed item_started model_reroute plan_update raw_response_item
  session_configured shutdown_complete sub_agent_activity task_started terminal_interaction
  thread_goal_updated thread_name_updated thread_rolled_back thread_settings_applied token_count
  turn_diff turn_started undo_started user_message view_image_tool_call`.split(/\s+/),
);
/** The stages of a call, such as `exec_command_end`. */
const CALL_STAGE = /_(?:begin|delta|end|request|response)$/;

/** With paginated history, these events come as an `item_completed` with an item of some type. */
const EVENTS_BY_ITEM = new Map([
  ['CommandExecution', 'exec_command_end'],
  ['FileChange', 'patch_apply_end'],
  ['McpToolCall', 'mcp_tool_call_end'],
  ['DynamicToolCall', 'dynamic_tool_call_response'],
  ['EnteredReviewMode', 'entered_review_mode'],
  ['ExitedReviewMode', 'exited_review_mode'],
  ['SubAgentActivity', 'sub_agent_activity'],
]);

/** An event in the form that it has without paginated history. */
export function plainEvent(recorded: JsonObject): JsonObject {
  const item = asObject(recorded.item);
  const type = recorded.type === 'item_completed' && EVENTS_BY_ITEM.get(asText(item.type) ?? '');
  return type ? { ...item, type, call_id: item.id, event_id: item.id } : recorded;
}

export function reportsFailure({ success, status, result }: JsonObject): boolean {
  const { Err: error, Ok: answer } = asObject(result);
  const isToolError = error !== undefined || asObject(answer).isError === true;
  return isToolError || success === false || status === 'failed' || status === 'declined';
}

function problem(type: 'api-error' | 'notice', label: string, message: unknown): EntryContent[] {
  const text = asText(message)?.trim() ?? '';
  const summary = firstLine(text);
  const parts = summary === text ? [] : textParts('text', text, 'error');
  return [event(type, label, summary, { failed: type === 'api-error', parts })];
}

/** A subagent does the review. No call starts it, so one is made to lead to it. */
function reviewStart(start: JsonObject, { id, memory }: RecordContext): EntryContent[] {
  const subject = asText(start.user_facing_hint) ?? '';
  const typed = asText(asObject(start.target).instructions) ?? subject;
  memory.reviewId = id;
  return [command('/review', typed), callOf(id, REVIEW_TOOL, { subject })];
}

/** The findings follow as a reply. */
function reviewEnd(end: JsonObject, { memory }: RecordContext): EntryContent[] {
  const { reviewId } = memory;
  memory.reviewId = undefined;
  return reviewId && end.review_output ? [textResult(reviewId, '')] : [];
}

/** What an event says that no response item does. */
export function eventContents(recorded: JsonObject, context: RecordContext): EntryContent[] {
  const type = asText(recorded.type) ?? 'none';
  const { message, reason, error, call_id: callId } = recorded;
  if (typeof callId === 'string' && reportsFailure(recorded)) {
    context.memory.failedCalls.add(callId);
  }
  switch (type) {
    case 'turn_aborted':
      return reason === 'interrupted' ? [event('interruption', 'Interrupted by the user')] : [];
    case 'error':
      return problem('api-error', 'Error', message);
    case 'task_complete':
    case 'turn_complete':
      return error ? problem('api-error', 'Error', asObject(error).message) : [];
    case 'stream_error':
    case 'warning':
      return problem('notice', 'Warning', message);
    case 'undo_completed':
      return problem('notice', 'Undo', message);
    case 'entered_review_mode':
      return reviewStart(recorded, context);
    case 'exited_review_mode':
      return reviewEnd(recorded, context);
    default:
      if (UNSHOWN.has(type) || CALL_STAGE.test(type)) return [];
      return [unknownEvent(context, `event of type ${type}`, recorded)];
  }
}
