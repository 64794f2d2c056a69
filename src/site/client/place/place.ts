import { all, openAround } from '../dom.ts';
import { loadUnfolded } from '../lazy-parts.ts';
import { setTarget } from '../target.ts';
import { coveredHeight, hold, topOf } from './hold.ts';
import { named } from './names.ts';

/** Where a reader is on a page. Elements go by the names that `named` gives them. */
export interface Place {
  /** Whether each fold is open, and the depth at which that was so. */
  folds: Record<string, boolean>;
  depth: string;
  /** What is at the top of the window, and how far down. Absent at the very top of the page. */
  top?: { name: string; offset: number };
  focused?: string;
  /** The id of the item that a link or a key led to. */
  targeted?: string;
  /** How far each block of code has been scrolled sideways, if at all. */
  sideways: Record<string, number>;
  /** How many rows a list shows, as it says in `data-shown` once it has them. */
  rowCount?: number;
}

/** What a reader can be at: the items of a conversation, and the rows and blocks of other pages. */
const LANDMARKS = ':is(.item, summary, .code, .prose, li a, tbody tr):not(.item *, nav *)';
const FOCUSABLE = '.item, summary, .line, .agent, #results a';

/** The first landmark that reaches below the bars at the top, or else the last of all. */
export function topLandmark(): HTMLElement | undefined {
  const covered = coveredHeight();
  const shown = all(`main ${LANDMARKS}`).filter((node) => node.checkVisibility());
  return shown.find((node) => node.getBoundingClientRect().bottom > covered) ?? shown.at(-1);
}

function nameOf(wanted: Element | null, selector: string): string | undefined {
  const [name] = [...named(selector)].find(([, node]) => node === wanted) ?? [];
  return name;
}

function currentTop(): Place['top'] {
  const landmark = scrollY > 0 ? topLandmark() : undefined;
  const name = landmark && nameOf(landmark, LANDMARKS);
  return landmark && name ? { name, offset: topOf(landmark) } : undefined;
}

function currentDepth(): string {
  return document.documentElement.dataset.depth ?? 'answers';
}

export function currentPlace(): Place {
  const folds = [...named<HTMLDetailsElement>('details')];
  const scrolled = [...named('.code')].filter(
    ([, code]) => code.checkVisibility() && code.scrollLeft !== 0,
  );
  const shown = document.getElementById('results')?.dataset.shown;
  return {
    folds: Object.fromEntries(folds.map(([name, fold]) => [name, fold.open])),
    depth: currentDepth(),
    top: currentTop(),
    focused: nameOf(document.activeElement, FOCUSABLE),
    targeted: document.querySelector('.targeted')?.id,
    sideways: Object.fromEntries(scrolled.map(([name, code]) => [name, code.scrollLeft])),
    rowCount: shown === undefined ? undefined : Number(shown),
  };
}

/** Gives focus to an element of any kind, without scrolling. */
export function focusOn(node: HTMLElement): void {
  // An element that takes no focus reports -1 too, but takes it only once the attribute is set.
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

/** The browser takes the focus away when it first shows the fragment of a page's address. */
export function focusOnArrival(node: HTMLElement): void {
  const refocus = (): void => {
    if (document.activeElement === document.body) focusOn(node);
  };
  focusOn(node);
  requestAnimationFrame(() => setTimeout(refocus));
  addEventListener('load', () => requestAnimationFrame(refocus));
}

function setFolds({ folds, depth }: Place, skipped: ReadonlySet<Element>): void {
  // The reader has chosen another depth on this page since, and that says what is open.
  if (depth !== currentDepth()) return;
  const entries = [...named<HTMLDetailsElement>('details')];
  const opened = new Set<Element>(entries.filter(([name]) => folds[name]).map(([, fold]) => fold));
  // A new fold may have taken in an open one, as when a third read makes "Read 3 files".
  const holdsOpened = (fold: Element): boolean =>
    all('details', fold).some((inner) => opened.has(inner));
  for (const [name, fold] of entries) {
    if (!skipped.has(fold)) fold.open = folds[name] ?? (fold.open || holdsOpened(fold));
  }
}

/** Gives a function that finds a named element, which may appear late or be replaced. */
function tracker(name: string | undefined, selector: string): () => HTMLElement | undefined {
  let node: HTMLElement | undefined;
  return () => {
    if (name !== undefined && !node?.isConnected) node = named(selector).get(name);
    return node;
  };
}

/** A reply that was last in its turn is folded into the work once more calls follow it. */
function unfold(landmark: HTMLElement): void {
  const whole = landmark.matches('summary') ? landmark.parentElement : landmark;
  if (whole?.parentElement) openAround(whole.parentElement);
}

function holdPlace({ top, focused }: Place): () => void {
  const findLandmark = tracker(top?.name, LANDMARKS);
  const findFocused = tracker(focused, FOCUSABLE);
  return hold(() => {
    const toFocus = findFocused();
    if (toFocus && document.activeElement === document.body) focusOn(toFocus);

    const landmark = findLandmark();
    if (!top) scrollTo(0, 0);
    if (!top || !landmark) return;
    if (!landmark.checkVisibility()) unfold(landmark);
    // At the depth of prompts, only its turn may be there to see.
    const shown = landmark.checkVisibility() ? landmark : landmark.closest('.turn');
    if (shown) scrollBy(0, topOf(shown) - top.offset);
  });
}

/** Opens the folds of a place, and scrolls to it. Settles once their output is there. */
export async function returnTo(place: Place): Promise<void> {
  setTarget(document.getElementById(place.targeted ?? ''));
  setFolds(place, new Set());
  const earlierFolds = new Set(all('details'));
  const realign = holdPlace(place);

  // Output has folds of its own.
  await loadUnfolded(document);
  setFolds(place, earlierFolds);
  for (const [name, code] of named('.code')) {
    const left = place.sideways[name];
    if (left !== undefined) code.scrollLeft = left;
  }
  realign();
}
