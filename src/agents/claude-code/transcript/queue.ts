import { asText } from '../../../base/json.ts';
import { MAIN_THREAD } from '../../../model/session.ts';
import { type EntryContent, event, textParts } from '../../../session/entries/contents.ts';
import type { KeptEntry } from '../../../session/entries/entry.ts';
import type { Transcript } from '../../../session/entries/transcript.ts';
import type { ClaudeRecord } from '../records/schema.ts';

/** A queued prompt that was delivered is among the next few prompts, perhaps joined to others. */
const LOOKAHEAD = 20;

function typedText(content: EntryContent): string[] {
  if (content.kind === 'command') return [`${content.name} ${content.args}`];
  return content.kind === 'prompt' ? [content.text] : [];
}

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '');
}

/**
 * A prompt typed mid-turn is recorded when it is queued, and usually again when it is delivered.
 * Before 2.1.97 the first was its only record, so it is shown unless the second is found.
 */
export class PromptQueue {
  readonly #queued = new Map<KeptEntry, { text: string; isWithdrawn: boolean }>();

  /** Takes each of the queue's records, with the entry that was kept of it. */
  note(record: ClaudeRecord, entry: KeptEntry | undefined): void {
    const [text] = entry?.contents.flatMap(typedText) ?? [];
    if (entry && text !== undefined) this.#queued.set(entry, { text, isWithdrawn: false });
    if (record.operation !== 'popAll') return;
    for (const queued of [...this.#queued.values()].slice(-LOOKAHEAD)) {
      if (queued.text === asText(record.content)) queued.isWithdrawn = true;
    }
  }

  /** Hides the queued prompts that were delivered, and marks those that were taken back. */
  settle(transcript: Transcript): void {
    if (this.#queued.size === 0) return;
    const saidLater: string[] = [];
    for (const entry of transcript.thread(MAIN_THREAD).entries.toReversed()) {
      const queued = this.#queued.get(entry);
      if (!queued) {
        saidLater.push(...entry.contents.flatMap(typedText).map(withoutSpaces));
        continue;
      }
      const words = withoutSpaces(queued.text);
      const wasDelivered = saidLater.slice(-LOOKAHEAD).some((said) => said.includes(words));
      if (wasDelivered) {
        transcript.hideEntry(entry);
      } else if (queued.isWithdrawn) {
        const parts = textParts('text', queued.text, 'input');
        entry.contents = [event('notice', 'Queued, then taken back', '', { parts })];
      }
    }
  }
}
