import { openDialog } from './dialog.ts';
import { element } from './dom.ts';

export interface Choice {
  label: string | Node;
  note: string;
  href: string;
}

export interface Offer {
  choices: Choice[];
  status?: string;
}

/** A box to type in, above links that follow what is typed. `follow` may take over from ordinary navigation. */
export function openPicker(
  placeholder: string,
  offer: (query: string) => Offer | Promise<Offer>,
  follow?: (href: string) => boolean,
): void {
  if (document.querySelector('dialog[open]')) return;
  const roles = {
    role: 'combobox',
    'aria-controls': 'choices',
    'aria-expanded': 'true',
    'aria-label': placeholder,
  };
  const input = element('input', { ...roles, placeholder, autocomplete: 'off' });
  const status = element('p', { role: 'status' });
  const list = element('div', {
    id: 'choices',
    role: 'listbox',
    'aria-label': 'Results',
    tabindex: '0',
  });
  const dialog = openDialog(placeholder, input, status, list);
  let selected = 0;
  let updating = Promise.resolve();

  const select = (position: number): void => {
    list.children[selected]?.setAttribute('aria-selected', 'false');
    selected = (position + list.children.length) % (list.children.length || 1);
    const option = list.children[selected];
    option?.setAttribute('aria-selected', 'true');
    option?.scrollIntoView({ block: 'nearest' });
    input.setAttribute('aria-activedescendant', option?.id ?? '');
  };
  const update = async (): Promise<void> => {
    const query = input.value.trim();
    const { choices, status: text = '' } = await offer(query);
    if (query !== input.value.trim()) return;
    status.textContent = text;
    const options = choices.map(({ label, note, href }, position) =>
      element(
        'a',
        { href, id: `choice-${position}`, role: 'option', tabindex: '-1' },
        element('span', {}, label),
        element('small', {}, note),
      ),
    );
    list.replaceChildren(...options);
    select(0);
  };

  input.addEventListener('input', () => {
    updating = update();
  });
  input.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) select(selected + step);
    else void updating.then(() => (list.children[selected] as HTMLElement | undefined)?.click());
  });
  list.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href || event.ctrlKey || event.metaKey) return;
    dialog.close();
    if (follow?.(href)) event.preventDefault();
  });
  updating = update();
}
