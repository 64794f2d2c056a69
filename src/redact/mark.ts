/** What stands in for a redacted value. Pages show it as a chip. `kind` is in kebab-case. */
export function redactionMark(kind: string): string {
  return `⟦redacted:${kind}⟧`;
}

/** Finds marks, and captures the kind. */
export const REDACTION_MARKS = /⟦redacted:([a-z0-9-]{1,40})⟧/g;

export function isRedacted(text: string): boolean {
  return text.search(REDACTION_MARKS) >= 0;
}
