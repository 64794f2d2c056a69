import type { PageDetails } from '../../browser-data/message-details.ts';
import { copyFrom, onApproach, readableText } from '../copy.ts';
import { showFields } from '../dialog.ts';
import { element } from '../dom.ts';
import { loadScript } from '../site-data.ts';

function button(label: string, act: (self: HTMLElement) => void): HTMLElement {
  const node = element('button', { type: 'button', class: 'button' }, label);
  node.addEventListener('click', () => act(node));
  return node;
}

async function showDetails(anchor: string, script: string): Promise<void> {
  const { shared, items } = await loadScript<PageDetails>(script);
  const [timestamp = '', parent = '', ...positions] = items[anchor] ?? [];
  const own: [string, string][] = [
    ['Time', timestamp && new Date(timestamp).toLocaleString()],
    ['Id', anchor],
    ['Parent', parent],
  ];
  showFields('Details', [
    ...positions.flatMap((position) => shared[position] ?? []),
    ...own.filter(([, value]) => value),
  ]);
}

/** Gives each message its link, its copy button and its details. */
export function enableMessageTools(): void {
  onApproach('#transcript .item:is(article, details)', (item) => {
    const script = item.closest<HTMLElement>('[data-details]')?.dataset.details;
    const body = (): HTMLElement => item.querySelector('[data-said], .parts') ?? item;
    item.append(
      element(
        'div',
        { class: 'tools' },
        button('Copy', (self) => copyFrom(self, readableText(body()))),
        button('Copy link', (self) =>
          copyFrom(self, `${location.href.replace(/[?#].*/, '')}#${item.id}`),
        ),
        script !== undefined && button('Details', () => void showDetails(item.id, script)),
      ),
    );
  });
}
