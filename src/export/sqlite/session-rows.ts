import { extname } from 'node:path';
import { shortHash } from '../../base/hash.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { activeHooks, filesApplyingTo, snapshotsInForce } from '../../catalog/queries/snapshots.ts';
import type { ConfigFile, Snapshot } from '../../model/config-file.ts';
import { filesOf } from '../../model/input.ts';
import { threadTitle } from '../../session/display/items.ts';
import { placedItems } from '../../session/display/open-session.ts';
import type { Exported } from '../exporter.ts';
import { conversationJson, projectJson } from '../json-shapes/conversation.ts';
import { entriesJson } from '../json-shapes/session.ts';
import { snapshotJson } from '../json-shapes/snapshots.ts';
import { messageRow, type Row, toolRows, usageRows } from '../rows.ts';
import type { TableName } from './schema.ts';
import { artifactRows, commitRows, fileRows } from './work-rows.ts';

type Tables = [table: TableName, rows: Row[]][];

export interface SessionRows {
  /** For the tables that have no `session_id`. Their rows are never deleted. */
  shared: Tables;
  own: Tables;
}

/** The extension of a session's transcript, such as `jsonl`. */
function sourceType(catalog: Catalog, id: string): string | undefined {
  const input = catalog.inputOf(id);
  const [transcript] = input ? filesOf(input, 'transcript') : [];
  return transcript && extname(transcript.relativePath).slice(1).toLowerCase();
}

function sessionRow(catalog: Catalog, configs: ConfigFile[], { summary }: Exported): Row {
  const conversation = conversationJson(summary);
  return {
    id: conversation.id,
    project_id: conversation.project.id,
    title: conversation.title,
    started: conversation.started,
    ended: conversation.ended,
    duration_seconds: conversation.durationSeconds,
    cost_usd: conversation.usageUnknown ? undefined : conversation.costUsd,
    version: conversation.version,
    starred: Number(conversation.starred),
    agent: conversation.agent,
    branch: conversation.branches[0],
    parent_id: conversation.forkOf,
    cwd: conversation.cwd,
    model: conversation.models[0],
    message_count: conversation.messageCount,
    source_type: sourceType(catalog, summary.id),
    hooks: JSON.stringify(activeHooks(catalog, configs, summary)),
  };
}

/** The text is part of it, because another archive may give the same number to another content. */
function snapshotId(file: ConfigFile, { version, text }: Snapshot): string {
  return shortHash(file.id, String(version), text);
}

function snapshotRows(file: ConfigFile): Row[] {
  return file.snapshots.map((snapshot) => {
    const facts = snapshotJson(file, snapshot);
    return {
      id: snapshotId(file, snapshot),
      path: facts.path,
      version: facts.version,
      file_type: facts.fileType,
      project_id: facts.projectId,
      modified: facts.modified,
      since: facts.since,
      metadata: JSON.stringify(facts.metadata),
    };
  });
}

/** The rows of CSV's two tables, with the columns that only a database has. */
function messageTables({ summary, opened }: Exported): Tables {
  const items = new Map(placedItems(opened.session.threads).map(({ item }) => [item.anchor, item]));
  const messages: Row[] = [];
  const tools: Row[] = [];
  for (const entry of entriesJson(opened)) {
    const item = items.get(entry.id);
    const branch = item?.facts.branch;
    const cause = item?.kind === 'call' ? opened.viewOf(item).cause : undefined;
    messages.push({ ...messageRow(summary.id, entry), parent_id: entry.parent, branch });
    tools.push(...toolRows(summary.id, entry).map((row) => ({ ...row, cause })));
  }
  return [
    ['messages', messages],
    ['tools', tools],
  ];
}

/** All that a database holds of one session. */
export function rowsOf(catalog: Catalog, configs: ConfigFile[], exported: Exported): SessionRows {
  const { summary, opened } = exported;
  const { id } = summary;
  const tags = summary.tags.map((name) => ({ session_id: id, name }));
  const threads = opened.session.threads.map((thread) => ({
    session_id: id,
    id: thread.id,
    title: threadTitle(thread),
    type: thread.subagent?.type,
  }));
  const inForce = snapshotsInForce(catalog, configs, summary).map(({ file, snapshot }) => ({
    session_id: id,
    snapshot_id: snapshotId(file, snapshot),
  }));
  return {
    shared: [
      ['projects', [projectJson(summary.project)]],
      ['sessions', [sessionRow(catalog, configs, exported)]],
      ['snapshots', filesApplyingTo(catalog, configs, summary).flatMap(snapshotRows)],
    ],
    own: [
      ['tags', tags],
      ['threads', threads],
      ...messageTables(exported),
      ['usage', usageRows(id, catalog)],
      ['files', fileRows(opened)],
      ['commits', commitRows(opened)],
      ['artifacts', artifactRows(opened)],
      ['session_snapshots', inForce],
    ],
  };
}
