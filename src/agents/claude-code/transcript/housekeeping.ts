import { MAIN_THREAD } from '../../../model/session.ts';
import type { PairedCall } from '../../../session/entries/calls.ts';
import { withoutMode } from '../../../session/entries/contents.ts';
import type { ThreadEntries, Transcript } from '../../../session/entries/transcript.ts';
import { briefOf } from './subagents.ts';

function isHousekeeping(id: string, thread: ThreadEntries): boolean {
  if (id.startsWith('aprompt_suggestion')) return true;
  const brief = briefOf(thread);
  if (brief !== undefined) return brief.trim() === 'Warmup';
  // Some versions record only a warm-up's answer.
  const said = withoutMode(thread.entries.flatMap(({ contents }) => contents));
  return !thread.startedBy && said.length <= 1 && said[0]?.kind !== 'call';
}

/** Claude Code starts subagents of its own, to warm its caches and to guess the next prompt. */
export function hideHousekeeping(transcript: Transcript, calls: readonly PairedCall[]): void {
  for (const [id, thread] of transcript.threads) {
    if (id !== MAIN_THREAD && isHousekeeping(id, thread)) transcript.hideThread(id);
  }
  for (const { call } of calls) {
    call.subagentIds = call.subagentIds.filter((id) => transcript.threads.has(id));
  }
}
