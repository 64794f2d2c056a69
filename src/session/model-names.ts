/**
 * A model's id without its provider, date and size of context. For example,
 * "us.anthropic.claude-opus-4-1-20250805-v1:0" gives "opus-4-1".
 */
export function canonicalModel(id: string): string {
  return id
    .toLowerCase()
    .replace(/^(?:.*[./])?claude-/, '')
    .replace(/\[1m\]$/, '')
    .replace(/-v\d+(?::\d+)?$/, '')
    .replace(/(?:-v\d+)?[-@]\d{8}$/, '');
}

/** "Opus 4.1". An id that is not one of Claude's is kept as it is. */
export function modelName(id: string): string {
  const words = canonicalModel(id).split('-');
  const [family, ...others] = words.filter((word) => !/^\d+$/.test(word));
  if (!id.includes('claude-') || !family || others.length > 0) return id;
  const version = words.filter((word) => word !== family).join('.');
  const name = family.charAt(0).toUpperCase() + family.slice(1);
  return `${name} ${version}`.trim();
}
