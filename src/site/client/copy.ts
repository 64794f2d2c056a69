import { all, element } from './dom.ts';
import { onClick } from './events.ts';

const CONFIRMATION_MS = 1200;

/** The text of an element as it reads, with its folded middle and without our buttons. */
export function readableText(node: HTMLElement): string {
  const folds = all<HTMLDetailsElement>('.more:not([open])', node);
  const buttons = all('button', node);
  for (const fold of folds) fold.open = true;
  for (const button of buttons) button.hidden = true;
  const text = node.matches('.code')
    ? all('pre, .diff > div', node)
        .map(({ textContent }) => textContent)
        .join('')
    : node.innerText;
  for (const fold of folds) fold.open = false;
  for (const button of buttons) button.hidden = false;
  return text;
}

export function copyFrom(button: HTMLElement, text: string): void {
  const label = (button.dataset.label ??= button.textContent);
  const say = (outcome: string): void => {
    button.textContent = outcome;
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  };
  // The clipboard is missing altogether on a site that is served without HTTPS.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => say('Copied'),
      () => say('Not allowed'),
    );
}

/** Adds something to an element the first time that it is pointed at or focused. A page has too many to do it at once. */
export function onApproach(selector: string, add: (node: HTMLElement) => void): void {
  const served = new WeakSet<Element>();
  for (const type of ['pointerover', 'focusin']) {
    document.addEventListener(type, ({ target }) => {
      const node = target instanceof Element ? target.closest<HTMLElement>(selector) : null;
      if (!node || served.has(node)) return;
      served.add(node);
      add(node);
    });
  }
}

export function enableCopying(): void {
  onClick('[data-copy]', (button) => copyFrom(button, button.dataset.copy ?? ''));
  onApproach('.code', (code) =>
    code.append(element('button', { type: 'button', class: 'button copy' }, 'Copy')),
  );
  onClick('.copy', (button) => copyFrom(button, readableText(button.parentElement ?? button)));
}
