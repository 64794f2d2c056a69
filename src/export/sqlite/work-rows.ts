import { groupBy } from '../../base/collections.ts';
import { shorten } from '../../base/text.ts';
import { failuresOf } from '../../insights/failures.ts';
import { fileEventsOf } from '../../insights/file-activity.ts';
import { commitsOf } from '../../insights/git-activity.ts';
import { type OpenSession, placedItems } from '../../session/display/open-session.ts';
import { type Artifact, artifactsOf } from '../json-shapes/artifacts.ts';
import type { Row } from '../rows.ts';

// These rows are made from the opened session, and not from the catalog's insights, so that they
// tell nothing of the turns and calls that were left out.

/** `tools.output` has all of a result, so `artifacts` repeats only the start of a long one. */
const LONG_RESULT_BYTES = 10 * 1024;
const RESULT_START_LENGTH = 500;

/** A row for each of some things, beginning with the message that it belongs to. */
function placedRows<Thing extends { url: string }>(
  opened: OpenSession,
  things: readonly Thing[],
  rowOf: (thing: Thing) => Row,
): Row[] {
  const { id, threads } = opened.session;
  const byUrl = groupBy(things, ({ url }) => url);
  return placedItems(threads).flatMap(({ item }) => {
    const own = byUrl.get(opened.urlOf(item)) ?? [];
    const place = { session_id: id, message_id: item.anchor };
    return own.map((thing, position) => ({ ...place, position, ...rowOf(thing) }));
  });
}

export function fileRows(opened: OpenSession): Row[] {
  return placedRows(opened, fileEventsOf(opened), (event) => ({
    timestamp: event.timestamp,
    path: event.path,
    action: event.action,
    search_kind: event.searchKind,
    first_line: event.lines?.[0],
    last_line: event.lines?.[1],
    added: event.added,
    removed: event.removed,
  }));
}

export function commitRows(opened: OpenSession): Row[] {
  return placedRows(opened, commitsOf(opened), (commit) => ({
    timestamp: commit.timestamp,
    hash: commit.hash || undefined,
    subject: commit.subject || undefined,
    amends: Number(commit.amends ?? false),
    forge_url: commit.forgeUrl,
  }));
}

function contentColumns({ type, errorType, content }: Artifact): Row {
  const size = Buffer.byteLength(content);
  const isCut = type === 'tool_result' && errorType === undefined && size > LONG_RESULT_BYTES;
  return {
    content: isCut ? shorten(content, RESULT_START_LENGTH) : content,
    size_bytes: size,
    truncated: Number(isCut),
  };
}

export function artifactRows(opened: OpenSession): Row[] {
  const followUps = new Map(failuresOf(opened).map(({ url, followUp }) => [url, followUp.kind]));
  return placedRows(opened, artifactsOf(opened), (artifact) => ({
    artifact_type: artifact.type,
    language: artifact.language,
    tool_name: artifact.toolName,
    outcome: artifact.outcome,
    error_type: artifact.errorType,
    ...contentColumns(artifact),
    prompt_context: artifact.promptContext,
    follow_up_action: artifact.errorType && followUps.get(artifact.url),
  }));
}
