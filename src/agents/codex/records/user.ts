import { asText } from '../../../base/json.ts';
import type { Media, Part } from '../../../model/parts.ts';
import { type EntryContent, prompt } from '../../../session/entries/contents.ts';
import { blocksOf } from '../../shared/blocks.ts';
import { unknownEvent } from '../../shared/unknown-event.ts';
import { readBlock } from './blocks.ts';
import type { RecordContext } from './context.ts';
import { leadingInjection } from './injected.ts';

const IMAGE_WRAPPER = /^\s*<\/?image(?: [^\n]*)?>\s*$/;
/** An editor or the desktop program puts open files and the like before this heading. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:[ \t]*\r?\n?/m;

function splitRequest(text: string): { typed: string; context?: Part } {
  const heading = /^\s*[#<]/.test(text) ? REQUEST_HEADING.exec(text) : null;
  if (!heading) return { typed: text };
  const sent = text.slice(0, heading.index).trim();
  return {
    typed: text.slice(heading.index + heading[0].length),
    context: sent ? { kind: 'text', role: 'output', label: 'Sent along', text: sent } : undefined,
  };
}

/** Adds what Codex put before the user's words to `contents`, and gives the rest. */
function takeInjections(text: string, contents: EntryContent[]): string {
  let rest = text;
  for (let found = leadingInjection(rest); found; found = leadingInjection(rest)) {
    contents.push(...found.contents);
    rest = found.rest.trimStart();
  }
  return rest;
}

/** Judges a message in the user's name block by block. */
export function userContents(content: unknown, context: RecordContext): EntryContent[] {
  const others: EntryContent[] = [];
  const texts: string[] = [];
  const media: Media[] = [];
  const sentAlong: Part[] = [];
  for (const block of blocksOf(content)) {
    const piece = readBlock(block, context.media);
    if (piece === undefined) {
      others.push(unknownEvent(context, `block of type ${asText(block.type) ?? 'none'}`, block));
    } else if (typeof piece !== 'string') {
      media.push(piece);
    } else if (!IMAGE_WRAPPER.test(piece)) {
      const request = splitRequest(takeInjections(piece, others));
      if (request.typed.trim()) texts.push(request.typed.trimEnd());
      if (request.context) sentAlong.push(request.context);
    }
  }
  if (texts.length + media.length + sentAlong.length === 0) return others;
  return [{ ...prompt(texts.join('\n\n'), context.via), media, context: sentAlong }, ...others];
}
