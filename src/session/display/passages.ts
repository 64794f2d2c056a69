import { stripAnsi } from '../../base/ansi.ts';
import { asObject } from '../../base/json.ts';
import type { Part } from '../../model/parts.ts';
import type { Item, Role } from '../../model/session.ts';
import { partText } from '../part-text.ts';
import type { CallViews } from '../tools/describe.ts';
import { partsOf, wordsOf } from './items.ts';

export function roleOf(item: Item): Role {
  const roles = {
    prompt: 'user',
    command: 'user',
    reply: 'assistant',
    thinking: 'thinking',
    call: 'tool',
    compaction: 'event',
    event: 'event',
  } as const;
  return roles[item.kind];
}

export function hasFailed(item: Item): boolean {
  return item.kind === 'call'
    ? item.result?.isError === true
    : item.kind === 'event' && item.failed;
}

/** Everything in an item that can be searched for. `textOf` may give less than the whole of a part. */
export function passageOf(
  item: Item,
  viewOf: CallViews,
  textOf: (part: Part) => string = partText,
): string {
  const parts = partsOf(item, viewOf).map(textOf);
  const view = item.kind === 'call' ? viewOf(item) : undefined;
  // A row's target is cut short and made relative, and people search for whole paths too.
  const input =
    item.kind === 'call' && view?.targetIsPath
      ? Object.values(asObject(item.input)).find(
          (value) => typeof value === 'string' && value.endsWith(view.target),
        )
      : undefined;
  const target = typeof input === 'string' ? input : view?.target;
  const heading =
    item.kind === 'event'
      ? `${item.label} ${item.summary}`
      : parts[0]?.startsWith(target ?? '')
        ? ''
        : target;
  return [heading, stripAnsi(wordsOf(item)), ...parts].filter(Boolean).join('\n');
}
