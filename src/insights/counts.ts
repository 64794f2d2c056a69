import { sumOf } from '../base/collections.ts';
import { isCall, type Item } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import { codeBlocksOf } from '../session/display/code-blocks.ts';
import { isFailure } from '../session/display/fold.ts';
import type { CallViews } from '../session/tools/describe.ts';

export type ItemCounts = Omit<SessionSummary['counts'], 'subagents'>;

/** `own` are those of `items` in the main thread, since a subagent's prompts are not the user's. */
export function countItems(
  items: readonly Item[],
  own: readonly Item[],
  viewOf: CallViews,
): ItemCounts {
  const calls = items.filter(isCall);
  const fencesIn = (item: Item): number =>
    codeBlocksOf(item, viewOf).filter(({ origin }) => origin === 'fence').length;
  return {
    prompts: own.filter(({ kind }) => kind === 'prompt' || kind === 'command').length,
    replies: items.filter(({ kind }) => kind === 'reply').length,
    calls: calls.length,
    errors: calls.filter(isFailure).length,
    codeBlocks: sumOf(
      items.filter((item) => !isCall(item)),
      fencesIn,
    ),
  };
}
