import type { Browser } from './browser.ts';
import type { MouseInput } from './input.ts';

const WHEEL_LINES = 3;

export function handleMouse(browser: Browser, { mouse, x, y }: MouseInput, width: number): void {
  const { layout, overlay } = browser;
  const places = overlay ? [] : layout.places(browser.focus, width);
  const panel = places.findLast((place) => place.x <= x)?.panel ?? browser.focus;
  const content = overlay?.content ?? browser.panel(panel);

  if (mouse === 'drag') {
    layout.dragTo(places, x);
  } else if (mouse === 'click') {
    if (layout.grab(places, x)) return;
    browser.focus = panel;
    // The first row is the title.
    if (y > 0) content?.click(y - 1);
  } else {
    const lines = content === browser.conversation ? WHEEL_LINES : 1;
    content?.scroll(mouse === 'up' ? -lines : lines);
  }
}
