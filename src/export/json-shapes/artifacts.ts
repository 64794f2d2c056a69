import { shorten } from '../../base/text.ts';
import { codeBlocksOf } from '../../session/display/code-blocks.ts';
import { wordsOf } from '../../session/display/items.ts';
import { type OpenSession, placedItems, requestsOf } from '../../session/display/open-session.ts';
import { entryJson } from './session.ts';

export const ARTIFACT_TYPES = ['code_block', 'json_object', 'tool_call', 'tool_result'] as const;

/** A piece of code or data that a session produced. */
export interface Artifact {
  type: (typeof ARTIFACT_TYPES)[number];
  conversationId: string;
  entryId: string;
  url: string;
  content: string;
  language?: string;
  toolName?: string;
  outcome?: string;
  errorType?: string;
  promptContext: string;
}

const PROMPT_CONTEXT_LENGTH = 200;

export function artifactsOf(opened: OpenSession): Artifact[] {
  const { session, viewOf } = opened;
  const requests = requestsOf(session.threads);
  return placedItems(session.threads).flatMap((placed) => {
    const { item, turn } = placed;
    const place = {
      conversationId: session.id,
      entryId: item.anchor,
      url: opened.urlOf(item),
      promptContext: shorten(wordsOf(requests.get(turn)), PROMPT_CONTEXT_LENGTH),
    };
    const blocks = codeBlocksOf(item, viewOf).map(({ origin, code, language }): Artifact => ({
      type: origin === 'json' ? 'json_object' : 'code_block',
      ...place,
      content: code,
      language,
    }));
    const { tool } = entryJson(placed, opened);
    if (!tool || item.kind !== 'call') return blocks;
    const call = {
      ...place,
      toolName: tool.name,
      outcome: tool.outcome,
      errorType: viewOf(item).cause,
    };
    const result: Artifact[] =
      tool.output === undefined ? [] : [{ type: 'tool_result', ...call, content: tool.output }];
    return [
      { type: 'tool_call' as const, ...call, content: JSON.stringify(tool.input) },
      ...result,
      ...blocks,
    ];
  });
}
