import { all } from '../dom.ts';
import { onClick, onContent } from '../events.ts';
import { setPreference } from '../preferences.ts';

const OPEN_AT: Record<string, string> = {
  steps: '.work',
  all: '.work, .run, .row, .aside, .abandoned, .compaction',
};

function markButtons(): string {
  const depth = document.documentElement.dataset.depth ?? 'answers';
  for (const button of all('button[data-depth]'))
    button.setAttribute('aria-pressed', String(button.dataset.depth === depth));
  return depth;
}

function openTo(depth: string): void {
  const selector = OPEN_AT[depth];
  for (const fold of selector ? all<HTMLDetailsElement>(`#transcript details:is(${selector})`) : [])
    fold.open = true;
}

/** Changes what is open, without moving the prompt that the reader is at. */
export function keepingPlace(change: () => void): void {
  const prompts = all('.turn:not(.abandoned) > .prompt');
  const place = prompts.findLast((prompt) => prompt.getBoundingClientRect().top < innerHeight / 3);
  const before = place?.getBoundingClientRect().top ?? 0;
  change();
  if (place && scrollY > 0) scrollBy(0, place.getBoundingClientRect().top - Math.max(before, 110));
}

export function enableDepth(): void {
  // Plans, questions and to-do lists come open, and stay so at every depth.
  const prominent = new WeakSet<Element>();
  onContent(() => {
    for (const fold of all('#transcript .call[open]:not([data-reopened])')) prominent.add(fold);
    openTo(markButtons());
  });
  onClick('button[data-depth]', (button) =>
    keepingPlace(() => {
      setPreference('depth', button.dataset.depth ?? 'answers');
      for (const old of all('.targeted')) old.classList.remove('targeted');
      for (const fold of all<HTMLDetailsElement>('#transcript details[open]:not(.more)'))
        fold.open = prominent.has(fold);
      openTo(markButtons());
    }),
  );
}
