const HEADER = /^\s*---[ \t]*\r?\n([^]*?)^---[ \t]*(?:\r?\n|$)/m;

/** Separates a Markdown file's YAML header from its body. */
export function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const match = HEADER.exec(text);
  if (match?.index !== 0) return { body: text };
  const [header, yaml] = match;
  return { yaml, body: text.slice(header.length) };
}
