import { all } from '../dom.ts';
import { onKeys } from '../events.ts';
import { openAround } from '../reveal.ts';
import { keepingPlace } from './depth.ts';

/** The height of the bars that stay at the top. */
const COVERED_PX = 100;

function isShown(node: HTMLElement): boolean {
  return (
    node.offsetParent !== null &&
    !(node.matches('summary') ? node.parentElement : node)?.parentElement?.closest(
      'details:not([open])',
    )
  );
}

/** The reader is at the focused step while it is on screen, and otherwise at the top of the window. */
function nextAmong(nodes: HTMLElement[], direction: 1 | -1): HTMLElement | undefined {
  const focused = document.activeElement?.closest('#transcript *');
  const top = focused?.getBoundingClientRect().top ?? NaN;
  const ordered = direction > 0 ? nodes : nodes.toReversed();
  if (focused && top >= 0 && top < innerHeight) {
    const wanted =
      direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    return ordered.find((node) => focused.compareDocumentPosition(node) & wanted);
  }
  const placeOf = (node: HTMLElement): number =>
    (isShown(node) ? node : (node.closest('.turn') ?? node)).getBoundingClientRect().top;
  return ordered.find((node) => scrollY === 0 || (placeOf(node) - COVERED_PX) * direction > 0);
}

function moveTo(nodes: HTMLElement[], direction: 1 | -1): void {
  const node = nextAmong(nodes, direction);
  if (!node)
    return document
      .querySelector<HTMLElement>(`.pager [rel="${direction > 0 ? 'next' : 'prev'}"]`)
      ?.click();
  const around = (node.matches('summary') ? node.parentElement : node)?.parentElement;
  if (around) openAround(around);
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: node.matches('summary') ? 'nearest' : 'start' });
}

function toggleAll(selector: string): void {
  const folds = all<HTMLDetailsElement>(`#transcript details${selector}`);
  const opens = folds.some((fold) => !fold.open);
  keepingPlace(() => {
    for (const fold of folds) {
      if (opens) openAround(fold);
      else fold.open = false;
    }
  });
}

export function enableSessionKeys(): void {
  const steps = (): HTMLElement[] =>
    all('#transcript :is(.prompt, .reply, .work > summary, .row > summary, .agent)').filter(
      isShown,
    );
  const prompts = (): HTMLElement[] => all('#transcript .prompt').filter(isShown);
  onKeys({
    j: () => moveTo(steps(), 1),
    k: () => moveTo(steps(), -1),
    J: () => moveTo(prompts(), 1),
    K: () => moveTo(prompts(), -1),
    e: () => moveTo(all('#transcript :is(.failure, .event.error) > .line'), 1),
    t: () => toggleAll('.thinking'),
    o: () => toggleAll('.call'),
  });
}
