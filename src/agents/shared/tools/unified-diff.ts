import type { Hunk } from '../../../base/diff.ts';

// The `diff` package refuses a hunk whose header miscounts its lines. Agents cut long diffs short,
// and redaction joins lines, so the counts are not relied on here.

const HUNK_START = /^(?=@@ -\d)/m;
const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+).*\n?/;
const FILE_START = /^(?=--- .*\n\+\+\+ .*\n@@ -\d)/m;

/** The lines of a hunk's body. An empty one is context whose space was trimmed away. */
export function hunkLines(body: string): string[] {
  const lines = body.split('\n').filter((line) => /^(?:[ +-]|$)/.test(line));
  const end = lines.findLastIndex((line) => line !== '') + 1;
  return lines.slice(0, end).map((line) => line || ' ');
}

function hunksIn(section: string): Hunk[] {
  return section.split(HUNK_START).flatMap((text) => {
    const [header, oldStart, newStart] = HUNK_HEADER.exec(text) ?? [];
    if (header === undefined) return [];
    const lines = hunkLines(text.slice(header.length));
    return { oldStart: Number(oldStart), newStart: Number(newStart), lines };
  });
}

function sectionsOf(diff: string): string[] {
  return diff.replaceAll('\r\n', '\n').split(FILE_START);
}

/** The hunks of one file's unified diff, with or without its header. Undefined when it has none. */
export function hunksOfDiff(diff: string | undefined): Hunk[] | undefined {
  const hunks = sectionsOf(diff ?? '').flatMap(hunksIn);
  return hunks.length > 0 ? hunks : undefined;
}
