/** Separates a Markdown file's YAML header from its body. */
export function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const [header = '', yaml] = /^\s*---[ \t]*\r?\n([^]*?)^---[ \t]*(?:\r?\n|$)/m.exec(text) ?? [];
  return header !== '' && text.startsWith(header)
    ? { yaml, body: text.slice(header.length) }
    : { body: text };
}
