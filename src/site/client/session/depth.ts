import { all } from '../dom.ts';
import { onClick, onContent } from '../events.ts';
import { setPreference } from '../preferences.ts';
import { setTarget } from '../target.ts';
import { keepingPlace } from './keeping-place.ts';

/** By depth, the folds that are open. At the depth of answers, none are. */
const OPEN_AT: Record<string, string> = {
  steps: '.work',
  all: '.work, .run, .row, .aside, .abandoned, .compaction',
};

/** Presses the chosen depth's button, and opens its folds. */
function applyDepth(): void {
  const depth = document.documentElement.dataset.depth ?? 'answers';
  for (const button of all('button[data-depth]')) {
    button.setAttribute('aria-pressed', String(button.dataset.depth === depth));
  }
  const selector = OPEN_AT[depth];
  if (!selector) return;
  for (const fold of all<HTMLDetailsElement>(`#transcript details:is(${selector})`)) {
    fold.open = true;
  }
}

export function enableDepth(): void {
  // Plans, questions and to-do lists come open, and stay so at every depth.
  const prominent = new WeakSet<Element>();
  onContent(() => {
    for (const fold of all('#transcript .call[open]')) prominent.add(fold);
    applyDepth();
  });

  function changeDepth(depth: string): void {
    setPreference('depth', depth);
    setTarget(null);
    for (const fold of all<HTMLDetailsElement>('#transcript details[open]:not(.more)')) {
      fold.open = prominent.has(fold);
    }
    applyDepth();
  }
  onClick('button[data-depth]', (button) => {
    keepingPlace(() => changeDepth(button.dataset.depth ?? 'answers'));
  });
}
