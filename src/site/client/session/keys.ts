import { all } from '../dom.ts';
import { onKeys } from '../events.ts';
import { openAround } from '../reveal.ts';
import { keepingPlace, topOf } from './place.ts';

/** Down the page, or up it. */
type Direction = 1 | -1;

/** The height of the bars that stay at the top. */
const COVERED_PX = 100;
const STEPS = '#transcript :is(.prompt, .reply, .work > summary, .row > summary, .agent)';
const PROMPTS = '#transcript .prompt';
const ERRORS = '#transcript :is(.failure, .event.error) > .line';

/** What must be unfolded for a node to be seen. A summary is seen while its own fold is closed. */
function containerOf(node: HTMLElement): HTMLElement | null | undefined {
  const whole = node.matches('summary') ? node.parentElement : node;
  return whole?.parentElement;
}

function isShown(node: HTMLElement): boolean {
  const isFolded = Boolean(containerOf(node)?.closest('details:not([open])'));
  return node.offsetParent !== null && !isFolded;
}

/** A node that is folded away has no position of its own, so its turn's stands in. */
function visibleTopOf(node: HTMLElement): number {
  if (isShown(node)) return topOf(node);
  return topOf(node.closest('.turn') ?? node);
}

/** The reader is at the focused step while it is on screen, or else at the top of the window. */
function nextAmong(nodes: HTMLElement[], direction: Direction): HTMLElement | undefined {
  const ordered = direction > 0 ? nodes : nodes.toReversed();
  const focused = document.activeElement?.closest('#transcript *');
  if (focused && topOf(focused) >= 0 && topOf(focused) < innerHeight) {
    const side =
      direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    return ordered.find((node) => focused.compareDocumentPosition(node) & side);
  }
  if (scrollY === 0) return ordered[0];
  return ordered.find((node) => (visibleTopOf(node) - COVERED_PX) * direction > 0);
}

function turnPage(direction: Direction): void {
  const relation = direction > 0 ? 'next' : 'prev';
  document.querySelector<HTMLElement>(`.pager [rel="${relation}"]`)?.click();
}

function moveTo(nodes: HTMLElement[], direction: Direction): void {
  const node = nextAmong(nodes, direction);
  if (!node) {
    turnPage(direction);
    return;
  }
  const container = containerOf(node);
  if (container) openAround(container);
  // An element that takes no focus reports -1 too, but takes it only once the attribute is set.
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: node.matches('summary') ? 'nearest' : 'start' });
}

/** Opens all folds of one kind, or closes them if all are open. */
function toggleAll(selector: string): void {
  const folds = all<HTMLDetailsElement>(`#transcript details${selector}`);
  const isAnyClosed = folds.some((fold) => !fold.open);
  keepingPlace(() => {
    for (const fold of folds) {
      if (isAnyClosed) openAround(fold);
      else fold.open = false;
    }
  });
}

export function enableSessionKeys(): void {
  const shown = (selector: string): HTMLElement[] => all(selector).filter(isShown);
  onKeys({
    j: () => moveTo(shown(STEPS), 1),
    k: () => moveTo(shown(STEPS), -1),
    J: () => moveTo(shown(PROMPTS), 1),
    K: () => moveTo(shown(PROMPTS), -1),
    e: () => moveTo(all(ERRORS), 1),
    t: () => toggleAll('.thinking'),
    o: () => toggleAll('.call'),
  });
}
