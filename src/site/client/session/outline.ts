import { all } from '../dom.ts';
import { onContent } from '../events.ts';
import { ownFileName } from '../site-data.ts';
import { isReached } from './place.ts';

interface PromptLink {
  link: HTMLElement;
  prompt: HTMLElement;
}

/** A link that names this page would load it again when the address has a query. */
function shortenOwnLinks(): void {
  const page = CSS.escape(ownFileName());
  for (const link of all<HTMLAnchorElement>(`#outline a[href^="${page}#"]`)) {
    link.setAttribute('href', link.hash);
  }
}

function findPromptLinks(): PromptLink[] {
  const links = all<HTMLAnchorElement>('#outline .entry:not(.landmark)[href^="#"]');
  return links.flatMap((link) => {
    const prompt = document.getElementById(link.hash.slice(1));
    return prompt ? [{ link, prompt }] : [];
  });
}

function markCurrent(links: readonly PromptLink[]): void {
  const current = links.findLast(({ prompt }) => isReached(prompt)) ?? links[0];
  for (const { link } of links) {
    if (link === current?.link) link.setAttribute('aria-current', 'true');
    else link.removeAttribute('aria-current');
  }
}

/** Marks the prompt that is being read, and closes the outline's drawer once it has been used. */
export function enableOutline(): void {
  let links: PromptLink[] = [];
  onContent(() => {
    shortenOwnLinks();
    links = findPromptLinks();
    markCurrent(links);
  });
  addEventListener('scroll', () => markCurrent(links), { passive: true });
  addEventListener('hashchange', () => {
    document.querySelector<HTMLElement>('#outline:popover-open')?.hidePopover();
  });
}
