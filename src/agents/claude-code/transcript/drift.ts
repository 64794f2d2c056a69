import { ensure } from '../../../base/collections.ts';
import { asText } from '../../../base/json.ts';
import { filesOf, latestBytes, type SessionInput } from '../../../model/input.ts';
import { readRecords } from '../formats/records.ts';

/** The fields that user, assistant, system and attachment lines are known to have. */
const KNOWN_FIELDS = new Set(
  `advisorModel agentId agentName apiError apiErrorStatus attachment attributionAgent attributionMcpServer attributionMcpTool
  attributionPlugin attributionSkill cause compactMetadata content costUSD cwd durationMs effort entrypoint error errorDetails
  fallbackModel forkedFrom gitBranch hasOutput hookAdditionalContext hookCount hookErrors hookInfos imagePasteIds
  interruptedMessageId isAbortedMidStream isApiErrorMessage isCompactSummary isMeta isSidechain isTeammate isVirtual
  isVisibleInTranscriptOnly level logicalParentUuid maxRetries mcpMeta message messageCount microcompactMetadata origin
  originalModel parentUuid parent_tool_use_id pendingBackgroundAgentCount pendingWorkflowCount permissionMode planContent
  preventedContinuation promptId promptSource requestId requestedModel retractedMessageUuids retryAttempt retryInMs sessionId
  sessionKind session_id slug sourceToolAssistantUUID sourceToolUseID stopReason subtype summary teamName thinkingDisplay
  thinkingMetadata timestamp todos toolDenialKind toolUseID toolUseResult tool_use_result type url userType uuid version
  wireToolInputs`.split(/\s+/),
);

/** Something in the format that Scrollback does not know. It is kept in the archive all the same. */
export interface Drift {
  what: string;
  /** Of Claude Code. */
  version: string;
  count: number;
  /** Where it was first seen. */
  path: string;
  line: number;
}

export function countDrift(drifts: Map<string, Drift>, sighting: Omit<Drift, 'count'>): void {
  ensure(drifts, `${sighting.version} ${sighting.what}`, () => ({ ...sighting, count: 0 })).count++;
}

export async function findUnknownFields(
  session: SessionInput,
  drifts: Map<string, Drift>,
): Promise<void> {
  for (const { path, ...file } of filesOf(session, 'transcript', 'agent')) {
    for await (const records of readRecords(latestBytes({ path, ...file }), path)) {
      for (const record of records) {
        const type = 'value' in record ? asText(record.value.type) : undefined;
        if (
          !('value' in record) ||
          !type ||
          !['user', 'assistant', 'system', 'attachment'].includes(type)
        )
          continue;
        for (const field of Object.keys(record.value).filter((name) => !KNOWN_FIELDS.has(name))) {
          countDrift(drifts, {
            what: `field ${field} on ${type} lines`,
            version: asText(record.value.version) ?? 'unknown',
            path,
            line: record.line,
          });
        }
      }
    }
  }
}
