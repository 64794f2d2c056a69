import { all, element } from './dom.ts';
import { onApproach, onClick } from './events.ts';

const CONFIRMATION_MS = 1200;

function codeText(block: HTMLElement): string {
  const pieces = all('pre, .diff > div', block);
  return pieces.map(({ textContent }) => textContent).join('');
}

/** The text of an element as it reads, with its folded middle and without our buttons. */
export function readableText(node: HTMLElement): string {
  const folds = all<HTMLDetailsElement>('.more:not([open])', node);
  const buttons = all('button', node);
  for (const fold of folds) fold.open = true;
  for (const button of buttons) button.hidden = true;
  const text = node.matches('.code') ? codeText(node) : node.innerText;
  for (const fold of folds) fold.open = false;
  for (const button of buttons) button.hidden = false;
  return text;
}

/** Copies text, and shows the outcome on the button for a moment. */
export async function copyFrom(button: HTMLElement, text: string): Promise<void> {
  // A second click may come while the button still says "Copied".
  button.dataset.label ??= button.textContent;
  const { label } = button.dataset;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
  } catch {
    // The browser refused, or has no clipboard at all, as on a site that is served without HTTPS.
    button.textContent = 'Not allowed';
  }
  setTimeout(() => {
    button.textContent = label;
  }, CONFIRMATION_MS);
}

export function enableCopying(): void {
  onClick('[data-copy]', (button) => void copyFrom(button, button.dataset.copy ?? ''));
  onApproach('.code', (code) => {
    code.append(element('button', { type: 'button', class: 'button copy' }, 'Copy'));
  });
  onClick('.copy', (button) => {
    const code = button.parentElement ?? button;
    void copyFrom(button, readableText(code));
  });
}
