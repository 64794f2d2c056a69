import { tryParseJson } from '../../base/json.ts';
import type { Item } from '../../model/session.ts';
import type { CallViews } from '../tools/describe.ts';

export interface CodeBlock {
  /** As labelled, in lower case. "text" when it has no label. */
  language: string;
  code: string;
  /** A fenced block, or a JSON object that a message or a tool's output consists of. */
  origin: 'fence' | 'json';
}

export type Segment =
  { kind: 'text'; text: string } | { kind: 'code'; text: string; language: string };

const FENCE = /^([ \t]*)(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*$/;

/** Separates fenced code from the text around it. A fence that is never closed runs to the end. */
export function splitFences(source: string): Segment[] {
  if (!source.includes('```') && !source.includes('~~~')) return [{ kind: 'text', text: source }];
  const segments: Segment[] = [];
  let lines: string[] = [];
  let open: { indent: string; marks: string; language: string } | undefined;
  const flush = (): void => {
    const text = lines.join('\n');
    if (open) segments.push({ kind: 'code', text, language: open.language });
    else if (text.trim()) segments.push({ kind: 'text', text });
    lines = [];
  };
  for (const line of source.split('\n')) {
    const [, indent = '', marks, language = ''] = (line.length < 200 && FENCE.exec(line)) || [];
    const closes = open && marks?.startsWith(open.marks) && line.trim() === marks;
    if (closes || (!open && marks && line.trim() === marks + language)) {
      flush();
      open = closes ? undefined : { indent, marks: marks, language: language.toLowerCase() };
    } else lines.push(open && line.startsWith(open.indent) ? line.slice(open.indent.length) : line);
  }
  flush();
  return segments;
}

export function codeBlocksOf(item: Item, viewOf: CallViews): CodeBlock[] {
  if (item.kind === 'call') {
    return viewOf(item).parts.flatMap((part) =>
      part.kind === 'code' &&
      part.language === 'json' &&
      part.role === 'output' &&
      part.startLine === undefined
        ? { language: 'json', code: part.text, origin: 'json' as const }
        : [],
    );
  }
  if (item.kind !== 'prompt' && item.kind !== 'reply') return [];
  return splitFences(item.text).flatMap((segment): CodeBlock | [] => {
    if (segment.kind === 'code')
      return { language: segment.language || 'text', code: segment.text, origin: 'fence' };
    const isJson = /^\s*\{/.test(segment.text) && tryParseJson(segment.text) !== undefined;
    return isJson ? { language: 'json', code: segment.text.trim(), origin: 'json' } : [];
  });
}
