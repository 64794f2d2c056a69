import type { MarkdownIt, Token } from 'markdown-it';

// Markdown drops the cells of a row that has more of them than its header. That happens when a
// cell holds a code span such as `a | b`, whose pipe is read as the end of the cell.

const UNESCAPED_PIPE = /(?<!\\)\|/g;
const OUTER_PIPES = /^\||\|$/g;
const CODE_SPAN = /`[^`]*`/g;

/** The lines that each table takes up. */
function tableRanges(tokens: readonly Token[]): [start: number, end: number][] {
  return tokens.flatMap(({ type, map }) => (type === 'table_open' && map ? [map] : []));
}

function cellCount(row: string): number {
  return row.trim().replace(OUTER_PIPES, '').split(UNESCAPED_PIPE).length;
}

function losesCells(tokens: readonly Token[], lines: readonly string[]): boolean {
  return tableRanges(tokens).some(([start, end]) => {
    const [header = '', ...rows] = lines.slice(start, end);
    return rows.some((row) => cellCount(row) > cellCount(header));
  });
}

function escapePipesInCode(row: string): string {
  return row.replace(CODE_SPAN, (span) => span.replace(UNESCAPED_PIPE, '\\|'));
}

/** Parses Markdown without losing any cell of a table. */
export function parseKeepingCells(parser: MarkdownIt, lines: readonly string[]): Token[] {
  const tokens = parser.parse(lines.join('\n'), {});
  if (!losesCells(tokens, lines)) return tokens;

  const escapedLines = [...lines];
  for (const [start, end] of tableRanges(tokens)) {
    for (let index = start; index < end; index++) {
      escapedLines[index] = escapePipesInCode(lines[index] ?? '');
    }
  }
  const escapedTokens = parser.parse(escapedLines.join('\n'), {});
  if (!losesCells(escapedTokens, escapedLines)) return escapedTokens;

  // Some row is still too long, so the tables are shown as the text that they were written in.
  parser.disable('table');
  const plainTokens = parser.parse(lines.join('\n'), {});
  parser.enable('table');
  return plainTokens;
}
