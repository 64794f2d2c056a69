import type { AgentTerms } from '../model/agent.ts';
import { AGENTS } from './list.ts';

/**
 * The words for sentences about an archive as a whole. They are those of the first agent in the
 * list that has sessions there, or of the very first when none has.
 */
export function termsFor(agentIds: readonly string[] = []): AgentTerms {
  const inUse = AGENTS.filter(({ id }) => agentIds.includes(id));
  const [terms] = [...inUse, ...AGENTS].flatMap((agent) => agent.terms ?? []);
  if (!terms) throw new Error('No agent in the list has terms.');
  return terms;
}
