import { groupBy } from '../../../base/collections.ts';
import { asObject, asText } from '../../../base/json.ts';
import { baseName } from '../../../base/paths.ts';
import { filesOf, type InputFile, type SessionInput } from '../../../model/input.ts';
import { MAIN_THREAD } from '../../../model/session.ts';
import type { PairedCall } from '../../../session/entries/calls.ts';
import type { Entry } from '../../../session/entries/entry.ts';
import {
  subagentThreadId,
  type ThreadEntries,
  type Transcript,
} from '../../../session/entries/transcript.ts';
import { readJsonObject } from '../../shared/stored.ts';

const STARTING_TOOLS = new Set(['Task', 'Agent', 'Skill', 'Workflow']);
const OPENING_KINDS = new Set(['prompt', 'command', 'compaction', 'compact-summary']);

/** The subagent that a transcript or a `.meta.json` is named for. */
export function subagentIdOf(file: InputFile): string {
  const name = baseName(file.relativePath);
  return subagentThreadId(name.replace(/^agent-|(?:\.meta\.json|\.jsonl)$/gi, ''));
}

export function startsSubagent({ contents }: Entry): boolean {
  return contents.some((content) => content.kind === 'call' && STARTING_TOOLS.has(content.name));
}

/** The prompt with which a subagent's thread opens, if it opens with one. */
export function briefOf({ entries }: ThreadEntries): string | undefined {
  const opening = entries
    .flatMap(({ contents }) => contents)
    .find(({ kind }) => OPENING_KINDS.has(kind));
  return opening?.kind === 'prompt' ? opening.text : undefined;
}

/** The subagent that a call's result reports on, or that the call resumes. */
function subagentNamedBy({ call, answer }: PairedCall): string {
  const inDetail = asText(asObject(answer?.result.detail).agentId);
  const inText = /^agentId: ([\w-]+)/m.exec(answer?.result.text ?? '')?.[1];
  return subagentThreadId(inDetail ?? inText ?? asText(asObject(call.input).resume) ?? '');
}

function workflowRunOf({ answer }: PairedCall): string | undefined {
  return asText(asObject(answer?.result.detail).runId);
}

function link(id: string, thread: ThreadEntries, pair: PairedCall | undefined): void {
  if (!pair || pair.threadId === id || pair.call.subagentIds.includes(id)) return;
  const input = asObject(pair.call.input);
  pair.call.subagentIds.push(id);
  thread.startedBy ??= pair;
  thread.type ??= asText(input.subagent_type);
  thread.description ??= asText(input.description);
}

/** Connects each subagent to the calls that started or resumed it, by the best evidence first. */
export async function linkSubagents(
  session: SessionInput,
  transcript: Transcript,
  calls: readonly PairedCall[],
  progressCalls: ReadonlyMap<string, string>,
): Promise<void> {
  const filesById = (role: 'agent' | 'agent-meta'): Map<string, InputFile> =>
    new Map(filesOf(session, role).map((file) => [subagentIdOf(file), file]));
  const transcriptFiles = filesById('agent');
  const metaFiles = filesById('agent-meta');

  const callById = new Map(calls.map((pair) => [pair.call.id, pair]));
  const starters = calls.filter(({ call }) => STARTING_TOOLS.has(call.name));
  const startersBySubagent = groupBy(starters, subagentNamedBy);
  const startersByRun = groupBy(starters, workflowRunOf);
  const startersByInput = (field: string): Map<string | undefined, PairedCall[]> =>
    groupBy(starters, ({ call }) => asText(asObject(call.input)[field])?.trim());
  const startersByBrief = startersByInput('prompt');
  const startersByName = startersByInput('name');

  const unlinked: { id: string; thread: ThreadEntries; name?: string }[] = [];
  for (const [id, thread] of transcript.threads) {
    if (id === MAIN_THREAD) continue;
    const meta = await readJsonObject(metaFiles.get(id));
    thread.type = asText(meta.agentType);
    thread.description = asText(meta.description);
    if (id.startsWith('acompact')) {
      thread.description ??= 'Summary for a compaction';
      thread.servesCompaction = true;
      continue;
    }

    // In a stream-json log, a subagent's id is that of its call.
    link(id, thread, callById.get(asText(meta.toolUseId) ?? id));
    for (const pair of startersBySubagent.get(id) ?? []) link(id, thread, pair);
    const progressCall = progressCalls.get(id);
    if (progressCall) link(id, thread, callById.get(progressCall));
    // A workflow's subagents lie in a folder that is named for its run.
    const path = transcriptFiles.get(id)?.relativePath ?? '';
    const run = /\/(wf_[^/]+)\//.exec(path)?.[1];
    if (run) link(id, thread, startersByRun.get(run)?.[0]);

    if (!thread.startedBy) unlinked.push({ id, thread, name: asText(meta.name) });
  }

  // Guesses come last, and take only calls that nothing has claimed.
  for (const { id, thread, name } of unlinked) {
    const brief = briefOf(thread)?.trim();
    const withBrief = brief ? startersByBrief.get(brief) : undefined;
    const withName = name ? startersByName.get(name) : undefined;
    const candidates = [...(withBrief ?? []), ...(withName ?? [])];
    const unclaimed = candidates.find(({ call }) => call.subagentIds.length === 0);
    link(id, thread, unclaimed);
  }
}
