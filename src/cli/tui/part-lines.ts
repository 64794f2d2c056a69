import { terminalText } from '../../base/ansi.ts';
import type { Part, PartRole } from '../../model/parts.ts';
import { splitFences } from '../../session/display/code-blocks.ts';
import { partText } from '../../session/part-text.ts';
import type { Highlighter } from '../../site/markup/highlighter.ts';
import type { Display } from './blocks.ts';
import { numbered, numberedDiff } from './line-numbers.ts';
import { boldSpan, type Colour, span, type StyledLine } from './spans.ts';

type Styling = Pick<Display, 'highlight' | 'verbatim' | 'lineNumbers'>;

const SIGN_COLOURS: Record<string, Colour> = { '+': 'success', '-': 'danger' };
const ROLE_COLOURS: Partial<Record<PartRole, Colour>> = { error: 'danger', output: 'muted' };
/** By the highlighter's classes. */
const TOKEN_COLOURS: Record<string, Colour> = {
  k: 'keyword',
  s: 'string',
  c: 'comment',
  n: 'constant',
  f: 'function',
};

function codeLines(
  source: string,
  language: string | undefined,
  highlight: Highlighter | undefined,
): StyledLine[] {
  const code = terminalText(source);
  // Tokens come in order, never cross a line's end, and count from the start of the code.
  const tokens = (highlight?.(code, language) ?? []).values();
  let token = tokens.next().value;
  let position = 0;

  const lines: StyledLine[] = [];
  for (const text of code.split('\n')) {
    const lineEnd = position + text.length;
    const line: StyledLine = [];
    while (token && token.end <= lineEnd) {
      line.push(span(code.slice(position, token.start)));
      line.push(span(code.slice(token.start, token.end), TOKEN_COLOURS[token.className]));
      position = token.end;
      token = tokens.next().value;
    }
    line.push(span(code.slice(position, lineEnd)));
    lines.push(line);
    position = lineEnd + 1;
  }
  return lines;
}

/** Styles headings, `code` and **bold**, and leaves all other Markdown as it was written. */
function proseLine(text: string): StyledLine {
  if (/^#{1,6} /.test(text)) return [boldSpan(text.replace(/^#+ /, ''))];
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, position) => {
    // `split` puts what the pattern matched at the odd positions.
    if (position % 2 === 0) return span(piece);
    if (piece.startsWith('`')) return span(piece.slice(1, -1), 'constant');
    return boldSpan(piece.slice(2, -2));
  });
}

export function plainLines(text: string, colour?: Colour): StyledLine[] {
  const lines = terminalText(text).trimEnd().split('\n');
  return lines.map((line) => [span(line, colour)]);
}

export function markdownLines(text: string, { highlight, verbatim }: Styling): StyledLine[] {
  if (verbatim) return plainLines(text);
  return splitFences(text).flatMap((segment) => {
    if (segment.kind !== 'code') return terminalText(segment.text).split('\n').map(proseLine);
    const lines = codeLines(segment.text, segment.language, highlight);
    return lines.map((line) => [span('  '), ...line]);
  });
}

export function numberedIfWanted(lines: StyledLine[], { lineNumbers }: Styling): StyledLine[] {
  return lineNumbers ? numbered(lines) : lines;
}

function contentLines(part: Part, styling: Styling): StyledLine[] {
  switch (part.kind) {
    case 'markdown':
      return markdownLines(part.text, styling);
    case 'code': {
      const lines = codeLines(part.text, part.language, styling.highlight);
      if (part.role === 'command') lines[0]?.unshift(span('$ ', 'muted'));
      return lines;
    }
    case 'diff': {
      const texts = partText(part).split('\n');
      return texts.map((text) => [span(text, SIGN_COLOURS[text.charAt(0)] ?? 'muted')]);
    }
    case 'media': {
      const note = `(${part.media.mediaType}; open the session in the browser to see it)`;
      return [[span(note, 'muted')]];
    }
    default:
      return plainLines(partText(part), ROLE_COLOURS[part.role]);
  }
}

/** Code that was read from a file always has that file's numbers. */
function withNumbers(lines: StyledLine[], part: Part, styling: Styling): StyledLine[] {
  if (part.kind === 'code' && part.startLine !== undefined) return numbered(lines, part.startLine);
  if (part.kind === 'diff' && styling.lineNumbers) return numberedDiff(lines, part.hunks);
  return part.kind === 'media' ? lines : numberedIfWanted(lines, styling);
}

/** The same parts that the site shows, as lines. */
export function partLines(part: Part, styling: Styling): StyledLine[] {
  const lines = withNumbers(contentLines(part, styling), part, styling);
  if (part.kind === 'diff' && !part.applied) lines.unshift([boldSpan('Not applied', 'danger')]);
  if (part.kind === 'terminal' && part.exitCode) {
    lines.push([span(`Exit code ${part.exitCode}`, 'danger')]);
  }
  return part.label ? [[boldSpan(part.label, 'muted')], ...lines] : lines;
}
