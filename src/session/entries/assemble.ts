import { readRecords } from '../../agents/claude-code/formats/records.ts';
import { restorePersisted } from '../../agents/claude-code/transcript/persisted.ts';
import { agentThreadId, SessionReader } from '../../agents/claude-code/transcript/reader.ts';
import {
  type AgentClues,
  briefOf,
  linkSubagents,
} from '../../agents/claude-code/transcript/subagents.ts';
import { readText } from '../../agents/shared/stored.ts';
import { errorCode, unreadable } from '../../base/errors.ts';
import { formatNumber } from '../../base/format.ts';
import { asObject, asText, type JsonObject, tryParseJson } from '../../base/json.ts';
import { baseName } from '../../base/paths.ts';
import { type Shelf, shelved } from '../../base/shelf.ts';
import {
  filesOf,
  type InputFile,
  latestBytes,
  type Notice,
  type SessionInput,
  type StoredBytes,
} from '../../model/input.ts';
import {
  isCall,
  MAIN_THREAD,
  type Session,
  type Thread,
  threadItems,
  type ToolCall,
} from '../../model/session.ts';
import type { OddRecord, RecordTally } from '../../model/tally.ts';
import { buildTurns } from './turns.ts';

export interface Assembled {
  session: Session;
  media: Map<string, () => Buffer>;
  /** The uuids of the main thread's lines, by which other files refer to it. */
  uuids: string[];
  /** False when nothing was said in it. Its usage still counts. */
  listed: boolean;
  tally: RecordTally;
  oddRecords: OddRecord[];
  /** Files that could not be read to their end. */
  notices: Notice[];
  /** False when reading again might give more. */
  complete: boolean;
}

export interface Limits {
  /** Takes the session's text, when it is too much for memory. */
  shelf?: Shelf;
  /** The most records to read. */
  records: number;
}

function agentIdOf(file: InputFile): string {
  return agentThreadId(
    baseName(file.relativePath).replace(/^agent-|(?:\.meta\.json|\.jsonl)$/gi, ''),
  );
}

async function readJson(file: InputFile | undefined): Promise<JsonObject> {
  const text = file ? await readText(latestBytes(file), 1 << 20).catch(() => '') : '';
  return asObject(tryParseJson(text));
}

/** Gives the line at which it stopped, if the reader was full before the end. */
async function readGeneration(
  reader: SessionReader,
  file: InputFile,
  bytes: StoredBytes,
  limit: number,
): Promise<number | undefined> {
  const take = reader.begin(file.path, file.role === 'agent' ? agentIdOf(file) : undefined);
  for await (const records of readRecords(bytes, file.path)) {
    for (const record of records) {
      if (reader.tally.read >= limit) return record.line;
      take(record);
    }
  }
  return undefined;
}

async function readFiles(
  reader: SessionReader,
  files: readonly InputFile[],
  limit: number,
): Promise<Pick<Assembled, 'notices' | 'complete'>> {
  const notices: Notice[] = [];
  for (const [file, bytes] of files.flatMap((one) =>
    one.generations.map((own) => [one, own] as const),
  )) {
    try {
      const line = await readGeneration(reader, file, bytes, limit);
      if (line === undefined) continue;
      const message = `Its session has over ${formatNumber(limit)} records, and those from here on are not shown. The archive keeps them. Raise max_memory_mb to see more.`;
      return {
        notices: [...notices, { path: file.path, line, message }],
        complete: notices.length === 0,
      };
    } catch (error) {
      // A shelf that cannot be written is no fault of this file.
      if (!errorCode(error) || asObject(error).syscall === 'write') throw error;
      notices.push({ path: bytes.location, message: unreadable(error) });
    }
  }
  return { notices, complete: notices.length === 0 };
}

/** The WebSearch tool is billed by the search, but leaves the count in its response's usage at zero. */
function countSearches(
  { name, outcome, result, facts }: ToolCall,
  { responses }: SessionReader,
): void {
  const response = responses.get(facts.responseId ?? '');
  if (name !== 'WebSearch' || outcome !== 'success' || !response) return;
  const { searchCount } = asObject(result?.detail);
  response.webSearches += typeof searchCount === 'number' ? searchCount : 1;
}

function saysSomething(thread: Thread): boolean {
  return threadItems(thread).some((item) => item.kind !== 'event' || item.type === 'message');
}

/** Claude Code starts agents of its own to warm its caches and to guess the next prompt. */
function isHousekeeping(thread: Thread): boolean {
  if (thread.id.startsWith('aprompt_suggestion')) return true;
  const brief = briefOf(thread);
  if (brief !== undefined) return brief.trim() === 'Warmup';
  const items = threadItems(thread);
  return !thread.agent?.startedBy && items.length <= 1 && !items.some(isCall);
}

async function agentClues(
  input: SessionInput,
  reader: SessionReader,
): Promise<Map<string, AgentClues>> {
  const byAgent = (role: 'agent' | 'agent-meta'): Map<string, InputFile> =>
    new Map(filesOf(input, role).map((file) => [agentIdOf(file), file]));
  const [transcripts, metas] = [byAgent('agent'), byAgent('agent-meta')];
  const clues = new Map<string, AgentClues>();
  for (const id of reader.threads.keys()) {
    const workflowRun = /\/(wf_[^/]+)\//.exec(transcripts.get(id)?.relativePath ?? '')?.[1];
    clues.set(id, {
      meta: await readJson(metas.get(id)),
      progressCall: reader.progressCalls.get(id),
      workflowRun,
    });
  }
  return clues;
}

function buildThreads(reader: SessionReader, clues: ReadonlyMap<string, AgentClues>): Thread[] {
  const main = {
    id: MAIN_THREAD,
    turns: buildTurns(reader.threads.get(MAIN_THREAD)?.entries ?? [], reader.facts.rewoundTo),
  };
  const agents = [...reader.threads]
    .filter(([id]) => id !== MAIN_THREAD)
    .map(([id, { entries, rebuilt }]) => {
      const { agentType, description } = clues.get(id)?.meta ?? {};
      const known = id.startsWith('acompact') ? 'Summary for a compaction' : undefined;
      return {
        id,
        agent: { type: asText(agentType), description: asText(description) ?? known, rebuilt },
        turns: buildTurns(entries),
      };
    });
  return [main, ...agents];
}

/** Rebuilds a session from every copy and generation of its files. */
export async function assembleSession(
  input: SessionInput,
  limits: Limits = { records: Infinity },
): Promise<Assembled> {
  const agentFiles = filesOf(input, 'agent');
  const reader = new SessionReader(input.id, new Set(agentFiles.map(agentIdOf)), limits.shelf);
  const reading = await readFiles(
    reader,
    [...filesOf(input, 'transcript'), ...agentFiles],
    limits.records,
  );

  const mainEntries = reader.threads.get(MAIN_THREAD)?.entries ?? [];
  let unshown = reader.queue.settle(mainEntries);
  const clues = await agentClues(input, reader);
  const all = buildThreads(reader, clues);
  linkSubagents(all, clues);
  const hidden = new Set(
    all.filter((thread) => thread.agent && isHousekeeping(thread)).map(({ id }) => id),
  );
  const threads = all.filter(({ id }) => !hidden.has(id));
  for (const id of hidden) unshown += reader.threads.get(id)?.shown ?? 0;

  const outputs = new Map(
    filesOf(input, 'tool-result').map((file) => [baseName(file.relativePath), file]),
  );
  for (const call of threads.flatMap(threadItems).filter(isCall)) {
    call.agentIds = call.agentIds.filter((id) => !hidden.has(id));
    countSearches(call, reader);
    if (call.result && (await restorePersisted(call.result, outputs, reader.media)))
      call.result = shelved(limits.shelf, { ...call.result });
  }

  const facts = reader.facts.value;
  const customTitle =
    facts.customTitle ??
    asText((await readJson(filesOf(input, 'custom-title').at(-1))).customTitle);
  const listed = threads.some(saysSomething);
  const { tally } = reader;
  if (!listed) unshown = tally.shown;
  return {
    session: {
      id: input.id,
      ...facts,
      customTitle,
      threads,
      responses: [...reader.responses.values()],
    },
    media: reader.media.files,
    uuids: mainEntries.flatMap(({ uuid }) => uuid ?? []),
    listed,
    tally: { ...tally, shown: tally.shown - unshown, hidden: tally.hidden + unshown },
    oddRecords: reader.oddRecords,
    ...reading,
  };
}
