import { errorMessage } from '../../base/errors.ts';
import type { DeferredParts, DeferredRenderer } from '../markup/deferred.ts';
import { all } from './dom.ts';
import { loadScript, siteUrl } from './site-data.ts';

export type Highlight = (code: HTMLElement) => Promise<void>;

/** The highlighter weighs more than all the rest of a page, so it waits for a sign of a reader. */
const firstSign = new Promise((resolve) => {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'scroll'])
    addEventListener(type, resolve, { once: true });
});

async function highlight(code: HTMLElement): Promise<void> {
  await firstSign;
  await (
    await loadScript<Highlight>(siteUrl('assets/highlight.js'))
  )(code);
}

const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      nearView.unobserve(target);
      if (target.matches('[data-load]')) void load(target as HTMLElement);
      else void highlight(target as HTMLElement);
    }
  },
  { rootMargin: '600px' },
);

/** Loads output and highlights code as they come into view. What is folded away never does. */
export function watchParts(scope: ParentNode): void {
  const watch = (within: ParentNode): void => {
    for (const node of all('[data-load], [data-lang]', within))
      if (!node.closest('details:not([open])')) nearView.observe(node);
  };
  watch(scope);
  if (scope === document)
    document.addEventListener('toggle', ({ target }) => watch(target as Element), true);
}

async function load(placeholder: HTMLElement): Promise<void> {
  const [chunk = 0, position = 0] = (placeholder.dataset.load ?? '').split(' ').map(Number);
  const script = placeholder.closest<HTMLElement>('[data-side]')?.dataset.side?.split(' ')[chunk];
  const parent = placeholder.parentElement;
  if (!script || !parent) return;
  try {
    const [{ parts }, render] = await Promise.all([
      loadScript<DeferredParts>(script),
      loadScript<DeferredRenderer>(siteUrl('assets/parts.js')),
    ]);
    const part = parts[position];
    if (part && placeholder.isConnected) placeholder.outerHTML = render(part);
    watchParts(parent);
  } catch (error) {
    placeholder.replaceWith(`This output cannot be shown. ${errorMessage(error)} Reload the page.`);
  }
}

export async function loadParts(scope: ParentNode): Promise<void> {
  await Promise.all(all('[data-load]', scope).map(load));
}
