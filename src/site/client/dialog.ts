import { element } from './dom.ts';

/** Opens a modal dialog, which is removed when it closes. */
export function openDialog(label: string, ...children: Node[]): HTMLDialogElement {
  const dialog = element('dialog', { 'aria-label': label }, ...children);
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('click', ({ target }) => {
    // A click on the backdrop has the dialog itself as its target.
    if (target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function showFields(title: string, rows: readonly [label: string, value: string][]): void {
  const fields = rows.flatMap(([label, value]) => [
    element('dt', {}, label),
    element('dd', {}, value),
  ]);
  const heading = element('h2', {}, title);
  const list = element('dl', { class: 'fields', tabindex: '0' }, ...fields);
  openDialog(title, heading, list);
}
