import {
  asNumber,
  asObject,
  asText,
  isJsonObject,
  type JsonObject,
  tryParseJson,
} from '../../../base/json.ts';
import type { StoredBytes } from '../../../model/input.ts';
import { readRecords } from '../../shared/format.ts';
import { FORMATS, type RolloutRecord, threadIdInName, unwrap } from './rollout.ts';

/** What the start of a rollout says of its thread. */
export interface Header {
  id?: string;
  /** When the file was begun. */
  timestamp?: string;
  cwd?: string;
  version?: string;
  branch?: string;
  /** A script or Codex itself started it. */
  isAutomated?: boolean;
  parentId?: string;
  subagent?: { type?: string; nickname?: string; path?: string };
  /** The thread whose history it begins with. */
  forkedFrom?: string;
  /** The ordinal of a subagent's first line that is no copy. */
  firstOwnOrdinal?: number;
  /** The history below this ordinal is in another file. */
  baseEnd?: number;
}

/** Without an envelope, the folder is only in the context that precedes the first prompt. */
const SEARCHED_RECORDS = 20;
const CWD_IN_CONTEXT = /^\s*<environment_context>[^]*?(?:<cwd>|working directory: )([^<\n]+)/;

/** `source.subagent` is a word, such as "review", or an object with one field. */
function subagentOf(meta: JsonObject): Header['subagent'] {
  const { subagent } = asObject(meta.source);
  if (subagent === undefined && typeof meta.parent_thread_id !== 'string') return undefined;
  const { thread_spawn: spawn, other } = asObject(subagent);
  const facts = { ...meta, ...asObject(spawn) };
  return {
    type: asText(facts.agent_role) ?? asText(subagent) ?? asText(other),
    nickname: asText(facts.agent_nickname),
    path: asText(facts.agent_path),
  };
}

function headerOf({ payload: meta, timestamp }: RolloutRecord): Header {
  const { subagent, internal } = asObject(meta.source);
  const spawn = asObject(asObject(subagent).thread_spawn);
  const isOwnChore = internal !== undefined || subagent === 'memory_consolidation';
  return {
    id: asText(meta.id),
    timestamp,
    cwd: asText(meta.cwd),
    version: asText(meta.cli_version),
    branch: asText(asObject(meta.git).branch),
    isAutomated: meta.source === 'exec' || isOwnChore,
    parentId: asText(spawn.parent_thread_id) ?? asText(meta.parent_thread_id),
    subagent: subagentOf(meta),
    forkedFrom: asText(meta.forked_from_id),
    firstOwnOrdinal: asNumber(meta.subagent_history_start_ordinal),
    baseEnd: asNumber(asObject(meta.history_base).end_ordinal_exclusive),
  };
}

function cwdIn({ type, payload }: RolloutRecord): string | undefined {
  if (type === 'turn_context') return asText(payload.cwd);
  const blocks = Array.isArray(payload.content) ? payload.content.map(asObject) : [];
  return blocks.map(({ text }) => CWD_IN_CONTEXT.exec(asText(text) ?? '')?.[1]).find(Boolean);
}

/** Only the first line names the thread. A later `session_meta` is a repeat, or a parent's. */
function headerIn(records: readonly (RolloutRecord | undefined)[], path: string): Header {
  const [first] = records;
  const header = first?.type === 'session_meta' ? headerOf(first) : {};
  const whole = records.filter((record) => record !== undefined);
  // A file whose first line is still being written does not yet say whether it is a subagent's.
  if (whole.length === 0) return {};
  const anyMeta = whole.find(({ type }) => type === 'session_meta');
  return {
    ...header,
    id: header.id || (threadIdInName(path) ?? asText(anyMeta?.payload.id)),
    timestamp: header.timestamp ?? whole.find(({ timestamp }) => timestamp)?.timestamp,
    cwd: header.cwd ?? whole.map(cwdIn).find(Boolean),
  };
}

export async function readHeader(bytes: StoredBytes, path: string): Promise<Header> {
  const records: (RolloutRecord | undefined)[] = [];
  for await (const record of readRecords(FORMATS, bytes, path)) {
    records.push('value' in record ? unwrap(record.value) : undefined);
    if (records.length === SEARCHED_RECORDS || records[0]?.payload.cwd) break;
  }
  return headerIn(records, path);
}

export function headerOfText(head: string, path: string): Header {
  const values = head.split('\n', SEARCHED_RECORDS).map(tryParseJson);
  const records = values.map((value) => (isJsonObject(value) ? unwrap(value) : undefined));
  return headerIn(records, path);
}
