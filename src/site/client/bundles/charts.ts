import { all, closestTo } from '../dom.ts';
import { onContent } from '../events.ts';

// A chart's bars and a calendar's days are links, each labelled with its value.
const MARK = '.chart a[href]';

function marksBeside(mark: Element): HTMLElement[] {
  return all('a[href]', mark.closest('.chart') ?? mark);
}

function showValue(event: Event): void {
  const mark = closestTo(event, MARK);
  const readout = mark?.closest('.chart')?.querySelector<HTMLElement>('.readout');
  if (!mark || !readout) return;
  const isLeaving = event.type.endsWith('out');
  readout.textContent = (isLeaving ? readout.dataset.rest : mark.getAttribute('aria-label')) ?? '';
}

/** A chart is one stop for the Tab key, however many marks it has. */
function makeTabStop(mark: Element): void {
  for (const other of marksBeside(mark)) other.tabIndex = other === mark ? 0 : -1;
}

function moveFocus(event: KeyboardEvent): void {
  const mark = closestTo(event, MARK);
  if (!mark || event.altKey || event.metaKey) return;
  const marks = marksBeside(mark);
  const position = marks.indexOf(mark);
  const targets: Record<string, HTMLElement | undefined> = {
    ArrowLeft: marks[position - 1],
    ArrowRight: marks[position + 1],
    Home: marks[0],
    End: marks.at(-1),
  };
  const target = targets[event.key];
  if (!target) return;
  event.preventDefault();
  makeTabStop(target);
  target.focus();
}

for (const type of ['pointerover', 'pointerout', 'focusin', 'focusout']) {
  document.addEventListener(type, showValue);
}
document.addEventListener('keydown', moveFocus);
onContent(() => {
  for (const chart of all('.chart')) {
    const latest = all('a[href]', chart).at(-1);
    if (latest) makeTabStop(latest);
  }
});
