import { asText } from '../../../base/json.ts';
import {
  event,
  type Happening,
  type LineContext,
  textParts,
} from '../../../session/entries/contents.ts';
import type { Entry } from '../../../session/entries/entry.ts';
import { blocksOf } from '../records/content.ts';
import type { Line } from '../records/schema.ts';
import { saidHappenings } from '../records/user.ts';

/** A queued prompt that was delivered is among the next few things said, perhaps joined to others. */
const LOOKAHEAD = 20;

function saidText(happening: Happening): string[] {
  if (happening.kind === 'command') return [`${happening.name} ${happening.args}`];
  return happening.kind === 'prompt' ? [happening.text] : [];
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}

/** Queue lines normally echo a prompt. Before 2.1.97 they were the only record of one that was typed mid-turn. */
export class PromptQueue {
  readonly #waiting = new Map<Entry, { text: string; withdrawn: boolean }>();

  /** The prompt that a queue line holds, if any. */
  static happenings(line: Line, context: LineContext): Happening[] {
    if (line.operation !== 'enqueue') return [];
    return saidHappenings(blocksOf(line.content), 'queued', context).filter(
      ({ kind }) => kind === 'prompt',
    );
  }

  note(line: Line, entry: Entry | undefined): void {
    const [text] = entry?.happenings.flatMap(saidText) ?? [];
    if (entry && text !== undefined) this.#waiting.set(entry, { text, withdrawn: false });
    if (line.operation !== 'popAll') return;
    for (const queued of [...this.#waiting.values()].slice(-LOOKAHEAD))
      queued.withdrawn ||= queued.text === asText(line.content);
  }

  /** Empties the queue's entries that the thread also has as messages. Gives how many. */
  settle(entries: readonly Entry[]): number {
    let echoes = 0;
    const later: string[] = [];
    for (const entry of entries.toReversed()) {
      const queued = this.#waiting.get(entry);
      if (!queued) {
        if (this.#waiting.size > 0) later.push(...entry.happenings.flatMap(saidText).map(squeezed));
        continue;
      }
      const text = squeezed(queued.text);
      if (later.slice(-LOOKAHEAD).some((said) => said.includes(text))) {
        entry.happenings = [];
        echoes++;
      } else if (queued.withdrawn) {
        entry.happenings = [
          event('notice', 'Queued, then taken back', '', {
            parts: textParts('text', queued.text, 'input'),
          }),
        ];
      }
    }
    return echoes;
  }
}
