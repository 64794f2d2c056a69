import { codeSpan, containedMarkdown, fenced, inlineText } from '../base/markdown-text.ts';
import type { Note, NoteBlock, NoteReference } from '../model/note.ts';

function placeOf({ file, lines }: Pick<NoteReference, 'file' | 'lines'>): string {
  if (!lines) return codeSpan(file);
  const [first, last] = lines;
  return codeSpan(first === last ? `${file}:${first}` : `${file}:${first}-${last}`);
}

function factLines({ slug, created, confidence, project, sessions }: Note): string[] {
  const facts = [
    `Name: ${codeSpan(slug)}`,
    created && `Written: ${created.slice(0, 10)}`,
    confidence !== undefined && `Confidence: ${Math.round(confidence * 100)}%`,
    project?.path && `Project: ${codeSpan(project.path)}`,
    ...sessions.map(({ id, title }) => `Session: ${codeSpan(id)} ${inlineText(title)}`),
  ];
  return facts.flatMap((fact) => (fact ? `- ${fact}` : []));
}

function blockMarkdown(block: NoteBlock): string {
  if (block.kind === 'markdown') return containedMarkdown(block.text.replace(/^\n+/, '').trimEnd());
  if (block.kind === 'reference') return `See ${placeOf(block)}.`;
  return `See turn ${block.number} of session ${codeSpan(block.session)}.`;
}

function referenceBlocks(reference: NoteReference): string[] {
  const { relevance, stale, checked, snippet } = reference;
  const warning = stale && relevance !== 'stale' ? '; the code has changed since' : '';
  const caveat = stale || checked ? '' : 'Not checked against the present code.';
  return [`${placeOf(reference)} (${relevance}${warning})`, snippet ? fenced(snippet) : '', caveat];
}

function section(title: string, blocks: readonly string[]): string[] {
  return blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
}

function fileList(paths: readonly string[]): string {
  return paths.map((path) => `- ${codeSpan(path)}`).join('\n');
}

/** A whole note, with its conclusion first and its long lists last. */
export function noteMarkdown(note: Note): string {
  const blocks = [
    `# ${inlineText(note.title)}`,
    containedMarkdown(note.thesis ?? ''),
    factLines(note).join('\n'),
    ...note.blocks.map(blockMarkdown),
    ...section('Code', note.references.flatMap(referenceBlocks)),
    ...section('Files changed', [fileList(note.filesChanged)]),
    ...section('Files explored', [fileList(note.filesExplored)]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
