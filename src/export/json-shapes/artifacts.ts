import { shorten } from '../../base/text.ts';
import type { ToolCall } from '../../model/session.ts';
import { codeBlocksOf } from '../../session/display/code-blocks.ts';
import { wordsOf } from '../../session/display/items.ts';
import { type OpenSession, placedItems, requestsOf } from '../../session/display/open-session.ts';
import type { CallViews } from '../../session/tools/describe.ts';
import { toolCallJson } from './session.ts';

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

type Place = Pick<Artifact, 'conversationId' | 'entryId' | 'url' | 'promptContext'>;

/** A call's input, and its output if it has any. */
function callArtifacts(call: ToolCall, place: Place, viewOf: CallViews): Artifact[] {
  const { name, outcome, input, output } = toolCallJson(call, viewOf);
  const facts = { ...place, toolName: name, outcome, errorType: viewOf(call).cause };
  const artifacts: Artifact[] = [{ type: 'tool_call', ...facts, content: JSON.stringify(input) }];
  if (output !== undefined) artifacts.push({ type: 'tool_result', ...facts, content: output });
  return artifacts;
}

export function artifactsOf(opened: OpenSession): Artifact[] {
  const { session, viewOf } = opened;
  const requests = requestsOf(session.threads);
  return placedItems(session.threads).flatMap(({ item, turn }) => {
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
    return item.kind === 'call' ? [...callArtifacts(item, place, viewOf), ...blocks] : blocks;
  });
}
