import { all } from './dom.ts';

/** Dispatched after `serve --watch` has replaced a page's content. */
export const REFRESHED = 'scrollback:refreshed';

/** Runs now, or as soon as the page is parsed, and again whenever it is refreshed in place. */
export function onContent(setUp: () => void): void {
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', setUp);
  else setUp();
  document.addEventListener(REFRESHED, setUp);
}

/** Handles clicks on whatever matches, and enables such controls, which start disabled. */
export function onClick(selector: string, handle: (control: HTMLElement) => void): void {
  onContent(() => {
    for (const control of all(selector)) control.removeAttribute('disabled');
  });
  document.addEventListener('click', (event) => {
    const control =
      event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    handle(control);
  });
}

/** Single keys, which do nothing while the reader is typing or a dialog is open. */
export function onKeys(actions: Record<string, () => void>): void {
  document.addEventListener('keydown', (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest('input, select, textarea, dialog[open]');
    // AltGr, which many layouts need for brackets, reports both Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && /^\w$/.test(event.key));
    if (isTyping || isShortcut || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  });
}
