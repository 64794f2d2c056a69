import type { PageDetails } from '../../browser-data/message-details.ts';
import { copyFrom, readableText } from '../copy.ts';
import { showFields } from '../dialog.ts';
import { element } from '../dom.ts';
import { onApproach } from '../events.ts';
import { loadScript } from '../site-data.ts';

function button(label: string, act: (self: HTMLElement) => Promise<void>): HTMLElement {
  const node = element('button', { type: 'button', class: 'button' }, label);
  node.addEventListener('click', () => void act(node));
  return node;
}

async function showDetails(anchor: string, script: string): Promise<void> {
  const { shared, items } = await loadScript<PageDetails>(script);
  const [timestamp = '', parent = '', ...sharedPositions] = items[anchor] ?? [];
  const sharedRows = sharedPositions.flatMap((position) => shared[position] ?? []);
  const ownRows = Object.entries({
    Time: timestamp && new Date(timestamp).toLocaleString(),
    Id: anchor,
    Parent: parent,
  });
  showFields('Details', [...sharedRows, ...ownRows.filter(([, value]) => value)]);
}

function bodyText(item: HTMLElement): string {
  return readableText(item.querySelector('[data-said], .parts') ?? item);
}

function linkTo(item: HTMLElement): string {
  const page = location.href.replace(/[?#].*/, '');
  return `${page}#${item.id}`;
}

/** Gives each message its link, its copy button and its details. */
export function enableMessageTools(): void {
  onApproach('#transcript .item:is(article, details)', (item) => {
    const script = item.closest<HTMLElement>('[data-details]')?.dataset.details;
    const buttons = [
      button('Copy', (self) => copyFrom(self, bodyText(item))),
      button('Copy link', (self) => copyFrom(self, linkTo(item))),
      script !== undefined && button('Details', () => showDetails(item.id, script)),
    ];
    item.append(element('div', { class: 'tools' }, ...buttons));
  });
}
