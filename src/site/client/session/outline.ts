import { all } from '../dom.ts';
import { onContent } from '../events.ts';

/** Marks the prompt that is being read, and closes the outline's drawer once it has been used. */
export function enableOutline(): void {
  let entries: [link: HTMLElement, prompt: HTMLElement][] = [];
  const mark = (): void => {
    const current =
      entries.findLast(([, prompt]) => prompt.getBoundingClientRect().top < innerHeight / 3) ??
      entries[0];
    for (const [link] of entries) {
      if (link === current?.[0]) link.setAttribute('aria-current', 'true');
      else link.removeAttribute('aria-current');
    }
  };
  onContent(() => {
    const page = location.pathname.split('/').at(-1) || 'index.html';
    // A link that names the page would load it again when the address has a query.
    for (const link of all<HTMLAnchorElement>(`#outline a[href^="${CSS.escape(page)}#"]`))
      link.setAttribute('href', link.hash);
    entries = all<HTMLAnchorElement>('#outline .entry:not(.landmark)[href^="#"]').flatMap(
      (link) => {
        const prompt = document.getElementById(link.hash.slice(1));
        return prompt ? [[link, prompt] as [HTMLElement, HTMLElement]] : [];
      },
    );
    mark();
  });
  addEventListener('scroll', mark, { passive: true });
  addEventListener('hashchange', () =>
    document.querySelector<HTMLElement>('#outline:popover-open')?.hidePopover(),
  );
}
