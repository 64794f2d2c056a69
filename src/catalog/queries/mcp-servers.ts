import { agentWithId } from '../../agents/choose.ts';
import { unique } from '../../base/collections.ts';
import type { ToolUse } from '../../insights/session-insights.ts';
import type { Catalog } from '../catalog.ts';

export interface McpUse {
  server: string;
  method: string;
  calls: number;
}

/** The file that lists a user's own servers is never opened, so their tools' names tell of them. */
export function mcpUses({ sessions }: Catalog, tools: readonly ToolUse[]): McpUse[] {
  const agentIds = unique(sessions.map(({ agent }) => agent.id));
  const toolkits = agentIds.map((id) => agentWithId(id).toolkit);
  return tools.flatMap(({ tool, calls }) => {
    const [found] = toolkits.flatMap((toolkit) => toolkit.mcpToolOf?.(tool) ?? []);
    return found ? { ...found, calls } : [];
  });
}
