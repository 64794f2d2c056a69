/** A text's lines without their ends, whether those are LF or CRLF. */
export function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function holdsAt(lines: readonly string[], block: readonly string[], at: number): boolean {
  return block.every((line, offset) => lines[at + offset] === line);
}

/** Where a block of lines stands, if it does so exactly once. */
export function onlyPlaceOf(
  lines: readonly string[],
  block: readonly string[],
): number | undefined {
  const places = [...lines.keys()].filter((at) => holdsAt(lines, block, at));
  return places.length === 1 && block.length > 0 ? places[0] : undefined;
}
