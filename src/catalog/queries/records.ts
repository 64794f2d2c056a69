import { readRecords } from '../../agents/claude-code/formats/records.ts';
import { blocksOf } from '../../agents/claude-code/records/content.ts';
import { lineSchema } from '../../agents/claude-code/records/schema.ts';
import { asList, asObject, type JsonObject, limitNesting } from '../../base/json.ts';
import { filesOf } from '../../model/input.ts';
import { Redactor } from '../../redact/redactor.ts';
import { mapTexts, studyTexts } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';

const LINE_FIELDS =
  `type subtype level uuid parentUuid logicalParentUuid sessionId requestId timestamp cwd gitBranch version userType
  isSidechain isTeammate teamName agentId slug isMeta permissionMode isApiErrorMessage retryAttempt maxRetries retryInMs
  compactMetadata thinkingMetadata summary leafUuid operation customTitle rewound todos`.split(
    /\s+/,
  );

/** Lines that hold account ids, or second copies of the whole conversation. */
const WITHHELD = /^(?:bridge-session|session-owner|api-request.*|progress)$/;

function picked(source: JsonObject, names: readonly string[]): JsonObject {
  return Object.fromEntries(
    names
      .filter((name) => source[name] !== undefined && source[name] !== null)
      .map((name) => [name, source[name]]),
  );
}

function blockFacts(block: JsonObject): JsonObject {
  const { type: sourceType, media_type: mediaType, url, file_id: fileId } = asObject(block.source);
  const facts = {
    ...block,
    toolUseId: block.tool_use_id,
    isError: block.is_error,
    sourceType,
    mediaType,
    url,
    fileId,
  };
  return picked(facts, [
    'type',
    'id',
    'name',
    'signature',
    'toolUseId',
    'isError',
    'sourceType',
    'mediaType',
    'url',
    'fileId',
  ]);
}

function recordFacts(value: JsonObject, toolResults: boolean): JsonObject {
  const line = lineSchema.parse(limitNesting(value));
  const { message } = line;
  const usage = message?.usage;
  const backups = Object.entries(asObject(asObject(line.snapshot).trackedFileBackups));
  const derived = {
    messageId: message?.id,
    model: message?.model,
    stopReason: message?.stop_reason,
    container: message?.container,
    contextManagement: message?.context_management,
    usage: usage && {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheCreation: usage.cache_creation_input_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheCreation5m: usage.cache_creation?.ephemeral_5m_input_tokens,
      cacheCreation1h: usage.cache_creation?.ephemeral_1h_input_tokens,
      webSearches: usage.server_tool_use?.web_search_requests,
      webFetches: usage.server_tool_use?.web_fetch_requests,
      serviceTier: usage.service_tier,
    },
    blocks: message && blocksOf(message.content).map(blockFacts),
    // An API error's object holds response headers, so only its status is taken.
    error: typeof line.error === 'string' ? line.error : undefined,
    errorStatus: asObject(line.error).status,
    cause: line.cause,
    content:
      line.type === 'queue-operation' || line.subtype === 'local_command'
        ? blocksOf(line.content)
            .map(({ text }) => text)
            .join('\n')
        : undefined,
    fileBackups:
      backups.length > 0
        ? backups.map(([path, backup]) => ({
            path,
            ...picked(asObject(backup), ['backupFileName', 'version', 'backupTime']),
          }))
        : undefined,
    toolUseResult: toolResults ? line.toolUseResult : undefined,
  };
  return {
    ...picked(
      { ...line, todos: asList(line.todos).length > 0 ? line.todos : undefined },
      LINE_FIELDS,
    ),
    ...picked(derived, Object.keys(derived)),
  };
}

/** What each line of a session's transcripts records about itself, redacted like the session. */
export async function recordsOf(
  catalog: Catalog,
  id: string,
  toolResults: boolean,
): Promise<JsonObject[]> {
  const input = catalog.inputOf(id);
  const redactor = new Redactor(catalog.policy);
  const records = new Map<string, JsonObject>();
  for (const file of input ? filesOf(input, 'transcript', 'agent') : []) {
    for (const generation of file.generations) {
      for await (const batch of readRecords(generation, file.path)) {
        for (const record of batch) {
          if (!('value' in record) || WITHHELD.test(String(record.value.type))) continue;
          // A secret is recognised in a message's text, and may recur in its details.
          studyTexts(redactor, { detail: limitNesting(record.value) });
          const facts = recordFacts(record.value, toolResults);
          records.set(JSON.stringify(facts), facts);
        }
      }
    }
  }
  return mapTexts({ detail: [...records.values()] }, (text, field) => redactor.redact(text, field))
    .detail;
}
