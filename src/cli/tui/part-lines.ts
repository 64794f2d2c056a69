import { terminalText } from '../../base/ansi.ts';
import type { Part } from '../../model/parts.ts';
import { splitFences } from '../../session/display/code-blocks.ts';
import { partText } from '../../session/part-text.ts';
import type { Highlighter } from '../../site/markup/highlighter.ts';
import { type Colour, span, type StyledLine } from './spans.ts';

function codeLines(
  source: string,
  language: string | undefined,
  highlight: Highlighter | undefined,
): StyledLine[] {
  const code = terminalText(source);
  const tokens = highlight?.(code, language) ?? [];
  let [offset, next] = [0, 0];
  return code.split('\n').map((text) => {
    const line: StyledLine = [];
    let at = offset;
    const end = offset + text.length;
    for (let token = tokens[next]; token && token.end <= end; token = tokens[++next]) {
      line.push(
        span(code.slice(at, token.start)),
        span(code.slice(token.start, (at = token.end)), token.className as Colour),
      );
    }
    offset = end + 1;
    return [...line, span(code.slice(at, end))];
  });
}

function proseLine(text: string): StyledLine {
  if (/^#{1,6} /.test(text)) return [span(text.replace(/^#+ /, ''), undefined, true)];
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, position) => {
    if (position % 2 === 0) return span(piece);
    return piece.startsWith('`')
      ? span(piece.slice(1, -1), 'n')
      : span(piece.slice(2, -2), undefined, true);
  });
}

export function plainLines(text: string, colour?: Colour): StyledLine[] {
  return terminalText(text)
    .trimEnd()
    .split('\n')
    .map((line) => [span(line, colour)]);
}

export function markdownLines(text: string, highlight: Highlighter | undefined): StyledLine[] {
  return splitFences(text).flatMap((segment) =>
    segment.kind === 'code'
      ? codeLines(segment.text, segment.language, highlight).map((line) => [span('  '), ...line])
      : terminalText(segment.text).split('\n').map(proseLine),
  );
}

function contentLines(part: Part, highlight: Highlighter | undefined): StyledLine[] {
  switch (part.kind) {
    case 'markdown':
      return markdownLines(part.text, highlight);
    case 'code': {
      const { startLine, role } = part;
      const gutter = (index: number): string =>
        startLine === undefined
          ? role === 'command' && index === 0
            ? '$ '
            : ''
          : `${String(startLine + index).padStart(4)} `;
      return codeLines(part.text, part.language, highlight).map((line, index) => [
        span(gutter(index), 'muted'),
        ...line,
      ]);
    }
    case 'diff': {
      const colourOf = (line: string): Colour =>
        line.startsWith('+') ? 'success' : line.startsWith('-') ? 'danger' : 'muted';
      return [
        ...(part.applied ? [] : [[span('Not applied', 'danger', true)]]),
        ...partText(part)
          .split('\n')
          .map((line) => [span(line, colourOf(line))]),
      ];
    }
    case 'media':
      return [
        [span(`(${part.media.mediaType}; open the session in the browser to see it)`, 'muted')],
      ];
    default: {
      const exit =
        part.kind === 'terminal' && part.exitCode
          ? [[span(`Exit code ${part.exitCode}`, 'danger')]]
          : [];
      return [
        ...plainLines(
          partText(part),
          part.role === 'error' ? 'danger' : part.role === 'output' ? 'muted' : undefined,
        ),
        ...exit,
      ];
    }
  }
}

/** The same parts that the site shows, as lines. */
export function partLines(part: Part, highlight: Highlighter | undefined): StyledLine[] {
  return [
    ...(part.label ? [[span(part.label, 'muted', true)]] : []),
    ...contentLines(part, highlight),
  ];
}
