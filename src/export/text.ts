import { terminalText } from '../base/ansi.ts';
import { wrapToWidth } from '../base/text-width.ts';
import type { Part } from '../model/parts.ts';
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
import type { Exported, Exporter } from './exporter.ts';
import { sessionFacts } from './facts.ts';

const INDENT = '  ';
const MIN_WIDTH = 10;

function subjectOf(item: Item, { viewOf }: DescribedSession): string {
  if (item.kind === 'call') return `${viewOf(item).target} (${OUTCOMES[item.outcome].word})`;
  return item.kind === 'event' ? item.summary : '';
}

/** An item's first line: who it is from, and for a call or an event what it was about. */
export function itemHeading(item: Item, opened: DescribedSession): string {
  const subject = subjectOf(item, opened).trim();
  return `${speakerOf(item, opened)} ${subject}`.trim();
}

/** Some text, wrapped and indented, with a line feed at its end. */
function block(text: string, width: number, indent = ''): string {
  const textWidth = Math.max(MIN_WIDTH, width - indent.length);
  const lines = terminalText(text).split('\n');
  const rows = lines.flatMap((line) => wrapToWidth(line, textWidth));
  const indented = rows.map((row) => (indent + row).trimEnd());
  return indented.map((row) => `${row}\n`).join('');
}

function textOrMediaType(part: Part): string {
  return part.kind === 'media' ? `(${part.media.mediaType})` : partText(part);
}

function* sessionText(
  { summary, opened }: Exported,
  metadata: boolean,
  width: number,
): Generator<string> {
  yield block(`${summary.title}\n${'='.repeat(width)}`, width);
  if (metadata) {
    const facts = sessionFacts(summary).map(([label, value]) => `${label}: ${value}`);
    yield block(facts.join('\n'), width);
  }

  let currentThread = opened.session.threads[0];
  for (const { item, turn, thread } of placedItems(opened.session.threads)) {
    if (thread !== currentThread) {
      currentThread = thread;
      yield block(`\nSubagent: ${threadTitle(thread)}\n${'-'.repeat(width)}`, width);
    }
    const notes = [turn.abandoned && 'abandoned', metadata && item.timestamp].filter(Boolean);
    const suffix = notes.length > 0 ? ` ${notes.join(', ')}` : '';
    yield block(`\n[${itemHeading(item, opened)}]${suffix}`, width);

    const texts = [wordsOf(item), ...partsOf(item, opened.viewOf).map(textOrMediaType)];
    for (const text of texts.filter(Boolean)) yield block(text, width, INDENT);
  }
  yield '\n';
}

export const textExporter: Exporter = {
  extension: 'txt',
  joinsSessions: true,
  *write(sessions, { metadata, width = 100 }) {
    for (const session of sessions) yield* sessionText(session, metadata, width);
  },
};
