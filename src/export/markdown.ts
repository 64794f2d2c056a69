import { oneLine } from '../base/text.ts';
import type { Part } from '../model/parts.ts';
import { type Item, type Thread, type Turn, turnItems } from '../model/session.ts';
import {
  type DescribedSession,
  OUTCOMES,
  partsOf,
  speakerOf,
  threadTitle,
  turnTitle,
  wordsOf,
} from '../session/display/items.ts';
import { partText } from '../session/part-text.ts';
import { escapeHtml } from '../site/markup/safe-html.ts';
import type { Exported, Exporter } from './exporter.ts';
import { sessionFacts } from './facts.ts';
import { containedMarkdown, fenced, inlineText } from './markdown-text.ts';

function partMarkdown(part: Part): string {
  const label = part.label ? `**${inlineText(part.label)}**\n\n` : '';
  if (part.kind === 'media') return `*${part.media.mediaType} attachment*`;
  if (part.kind === 'markdown') return label + containedMarkdown(part.text);
  if (part.kind === 'checklist')
    return part.items
      .map(({ text, status }) => `- [${status === 'completed' ? 'x' : ' '}] ${inlineText(text)}`)
      .join('\n');
  if (part.kind === 'diff')
    return `${part.applied ? '' : '**Not applied**\n\n'}${fenced(partText(part), 'diff')}`;
  const exit =
    part.kind === 'terminal' && part.exitCode !== undefined ? `\n\nExit code ${part.exitCode}` : '';
  return (
    label +
    fenced(partText(part), part.kind === 'code' ? part.language?.replace(/\W/g, '') : '') +
    exit
  );
}

function collapsible(summary: string, blocks: readonly string[]): string {
  if (blocks.length === 0) return `- ${inlineText(summary)}`;
  return `<details>\n<summary>${escapeHtml(oneLine(summary, 300))}</summary>\n\n${blocks.join('\n\n')}\n\n</details>`;
}

function itemMarkdown(item: Item, opened: DescribedSession, withTimes: boolean): string {
  const { viewOf } = opened;
  const speaker = speakerOf(item, opened);
  const parts = partsOf(item, viewOf).map(partMarkdown);
  if (item.kind === 'call') {
    const { sign, word } = OUTCOMES[item.outcome];
    return collapsible(
      `${sign} ${speaker} ${viewOf(item).target}${item.outcome === 'success' ? '' : ` (${word})`}`,
      parts,
    );
  }
  if (item.kind === 'event')
    return collapsible([speaker, item.summary].filter(Boolean).join(': '), parts);
  const words = containedMarkdown(wordsOf(item));
  if (item.kind === 'thinking' || item.kind === 'compaction')
    return collapsible(speaker, words ? [words] : []);
  const time = withTimes && item.timestamp ? ` · ${item.timestamp}` : '';
  return [
    `**${speaker}**${time}`,
    words,
    ...(parts.length > 0 ? [collapsible('Attached', parts)] : []),
  ].join('\n\n');
}

function heading(turn: Turn): string {
  return `${turn.number}. ${inlineText(turnTitle(turn, 80))}${turn.abandoned ? ' (abandoned)' : ''}`;
}

function isHeaded({ opener }: Turn): boolean {
  return opener?.kind === 'prompt' || opener?.kind === 'command';
}

export function* sessionMarkdown(
  { summary, opened }: Exported,
  metadata: boolean,
): Generator<string> {
  const { session } = opened;
  const anchor = (name: string | number): string => `${summary.id.slice(0, 8)}-${name}`;
  const contents = (thread: Thread): string[] =>
    thread.subagent
      ? [`- [Subagent: ${inlineText(threadTitle(thread))}](#${anchor(thread.id)})`]
      : thread.turns
          .filter(isHeaded)
          .map((turn) => `- [${heading(turn)}](#${anchor(turn.number)})`);

  yield `# ${inlineText(summary.title)}\n\n`;
  if (metadata)
    yield `${sessionFacts(summary)
      .map(([label, value]) => `- **${label}:** ${inlineText(value)}\n`)
      .join('')}\n`;
  const entries = session.threads.flatMap(contents);
  if (entries.length > 1) yield `## Contents\n\n${entries.join('\n')}\n\n`;
  for (const thread of session.threads) {
    if (thread.subagent)
      yield `## <a id="${anchor(thread.id)}"></a>Subagent: ${inlineText(threadTitle(thread))}\n\n`;
    for (const turn of thread.turns) {
      if (!thread.subagent && isHeaded(turn))
        yield `## <a id="${anchor(turn.number)}"></a>${heading(turn)}\n\n`;
      for (const item of turnItems(turn)) yield `${itemMarkdown(item, opened, metadata)}\n\n`;
    }
  }
}

export const markdownExporter: Exporter = {
  extension: 'md',
  joinsSessions: true,
  *write(sessions, { metadata }) {
    for (const session of sessions) yield* sessionMarkdown(session, metadata);
  },
};
