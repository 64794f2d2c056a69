import { asText } from '../../../base/json.ts';
import type { StoredBytes } from '../../../model/input.ts';
import type { UnknownField } from '../../agent.ts';
import { readRecords } from '../../shared/format.ts';
import { FORMATS } from '../formats/list.ts';
import { isSdkEvent, kindOf } from '../records/sdk-events.ts';

const CHECKED_TYPES = ['user', 'assistant', 'system', 'attachment'];

/** The fields that records of those types are known to have. */
const KNOWN_FIELDS = new Set(
  `advisorModel agentId agentName apiError apiErrorStatus attachment attributionAgent
  attributionMcpServer attributionMcpTool attributionPlugin attributionSkill cause
  compactMetadata content costUSD cwd durationMs effort entrypoint error errorDetails
  fallbackModel forkedFrom gitBranch hasOutput hookAdditionalContext hookCount hookErrors
  hookInfos imagePasteIds interruptedMessageId isAbortedMidStream isApiErrorMessage
  isCompactSummary isMeta isSidechain isTeammate isVirtual isVisibleInTranscriptOnly level
  logicalParentUuid maxRetries mcpMeta message messageCount microcompactMetadata origin
  originalModel parentUuid parent_tool_use_id pendingBackgroundAgentCount pendingWorkflowCount
  permissionMode planContent preventedContinuation promptId promptSource requestId
  requestedModel retractedMessageUuids retryAttempt retryInMs sessionId sessionKind session_id
  slug sourceToolAssistantUUID sourceToolUseID stopReason subtype summary teamName
  thinkingDisplay thinkingMetadata timestamp todos toolCalls toolDenialKind toolUseID
  toolUseResult tool_use_result type url userType uuid
  version wireToolInputs`.split(/\s+/),
);

export async function* unknownFields(
  bytes: StoredBytes,
  path: string,
): AsyncGenerator<UnknownField> {
  for await (const record of readRecords(FORMATS, bytes, path)) {
    if (!('value' in record)) continue;
    const { value, line } = record;
    const type = asText(value.type) ?? '';
    if (!CHECKED_TYPES.includes(type) || isSdkEvent(kindOf(value))) continue;
    for (const field of Object.keys(value)) {
      if (KNOWN_FIELDS.has(field)) continue;
      yield { what: `field ${field} on ${type} lines`, version: asText(value.version), line };
    }
  }
}
