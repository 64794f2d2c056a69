import { ensure, groupBy } from '../../../base/collections.ts';
import { asObject, asText, type JsonObject } from '../../../base/json.ts';
import { isCall, type Thread, threadItems, type ToolCall } from '../../../model/session.ts';
import { agentThreadId } from './reader.ts';

/** What is known of a subagent beside its thread. */
export interface AgentClues {
  meta: JsonObject;
  progressCall?: string;
  workflowRun?: string;
}

interface PlacedCall {
  call: ToolCall;
  threadId: string;
}

const STARTS_AGENT = new Set(['Task', 'Agent', 'Skill', 'Workflow']);

export function briefOf(thread: Thread): string | undefined {
  const opener = thread.turns.find((turn) => turn.opener)?.opener;
  return opener?.kind === 'prompt' ? opener.text : undefined;
}

function namedAgent({ result, input }: ToolCall): string | undefined {
  const named =
    asText(asObject(result?.detail).agentId) ?? /^agentId: ([\w-]+)/m.exec(result?.text ?? '')?.[1];
  return named ?? asText(asObject(input).resume);
}

/** Connects each subagent to the calls that started or resumed it, by the best evidence there is. */
export function linkSubagents(
  threads: readonly Thread[],
  clues: ReadonlyMap<string, AgentClues>,
): void {
  const calls = threads.flatMap((thread) =>
    threadItems(thread)
      .filter(isCall)
      .map((call) => ({ call, threadId: thread.id })),
  );
  const starters = calls.filter(({ call }) => STARTS_AGENT.has(call.name));
  const byId = new Map(calls.map((placed) => [placed.call.id, placed]));
  const byAgent = groupBy(starters, ({ call }) => agentThreadId(namedAgent(call) ?? ''));
  const byRun = groupBy(starters, ({ call }) => asText(asObject(call.result?.detail).runId));
  const byInput = (field: string): Map<string | undefined, PlacedCall[]> =>
    groupBy(starters, ({ call }) => asText(asObject(call.input)[field])?.trim());
  const [byPrompt, byName] = [byInput('prompt'), byInput('name')];

  const link = ({ id, agent }: Thread, placed: PlacedCall | undefined): void => {
    if (!agent || !placed || placed.threadId === id || placed.call.agentIds.includes(id)) return;
    const input = asObject(placed.call.input);
    placed.call.agentIds.push(id);
    agent.startedBy ??= { threadId: placed.threadId, anchor: placed.call.anchor };
    agent.type ??= asText(input.subagent_type);
    agent.description ??= asText(input.description);
  };

  for (const thread of threads) {
    const { meta, progressCall, workflowRun } = clues.get(thread.id) ?? { meta: {} };
    link(thread, byId.get(asText(meta.toolUseId) ?? thread.id));
    for (const placed of byAgent.get(thread.id) ?? []) link(thread, placed);
    if (progressCall) link(thread, byId.get(progressCall));
    if (workflowRun) link(thread, byRun.get(workflowRun)?.[0]);
  }
  // Guesses come last, and take only calls that nothing has claimed.
  for (const thread of threads.filter(({ agent }) => agent && !agent.startedBy)) {
    const [brief, name] = [briefOf(thread)?.trim(), asText(clues.get(thread.id)?.meta.name)];
    const candidates = [
      ...(brief ? ensure(byPrompt, brief, () => []) : []),
      ...(name ? ensure(byName, name, () => []) : []),
    ];
    link(
      thread,
      candidates.find(({ call }) => call.agentIds.length === 0),
    );
  }
}
