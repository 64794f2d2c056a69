import { terminalText } from '../base/ansi.ts';
import { wrapToWidth } from '../base/text-width.ts';
import type { Item } from '../model/session.ts';
import {
  type DescribedSession,
  OUTCOMES,
  partsOf,
  speakerOf,
  threadTitle,
  wordsOf,
} from '../session/display/items.ts';
import { placedItems } from '../session/display/open-session.ts';
import { partText } from '../session/part-text.ts';
import type { Exporter } from './exporter.ts';
import { sessionFacts } from './facts.ts';

const INDENT = '  ';

/** An item's first line: who it is from, and for a call or an event what it was about. */
export function itemHeading(item: Item, opened: DescribedSession): string {
  const detail =
    item.kind === 'call'
      ? `${opened.viewOf(item).target} (${OUTCOMES[item.outcome].word})`
      : item.kind === 'event'
        ? item.summary
        : '';
  return `${speakerOf(item, opened)} ${detail.trim()}`.trim();
}

export const textExporter: Exporter = {
  extension: 'txt',
  joinsSessions: true,
  *write(sessions, { metadata, width = 100 }) {
    const block = (text: string, indent = ''): string =>
      terminalText(text)
        .split('\n')
        .flatMap((line) => wrapToWidth(line, Math.max(10, width - indent.length)))
        .map((row) => `${(indent + row).trimEnd()}\n`)
        .join('');
    for (const { summary, opened } of sessions) {
      yield block(`${summary.title}\n${'='.repeat(width)}`);
      if (metadata)
        yield block(
          sessionFacts(summary)
            .map(([label, value]) => `${label}: ${value}`)
            .join('\n'),
        );
      let current = opened.session.threads[0];
      for (const { item, turn, thread } of placedItems(opened.session.threads)) {
        if (thread !== current)
          yield block(`\nSubagent: ${threadTitle((current = thread))}\n${'-'.repeat(width)}`);
        const notes = [turn.abandoned && 'abandoned', metadata && item.timestamp]
          .filter(Boolean)
          .join(', ');
        yield block(`\n[${itemHeading(item, opened)}]${notes && ` ${notes}`}`);
        const texts = [
          wordsOf(item),
          ...partsOf(item, opened.viewOf).map((part) =>
            part.kind === 'media' ? `(${part.media.mediaType})` : partText(part),
          ),
        ];
        for (const text of texts.filter(Boolean)) yield block(text, INDENT);
      }
      yield '\n';
    }
  },
};
