import { widthOf } from '../../base/text-width.ts';
import type { Browser } from './browser.ts';
import type { Overlay } from './dialogs.ts';
import type { Place } from './layout.ts';
import type { Look } from './look.ts';
import type { Panel, Visible } from './panel.ts';
import { render } from './render.ts';
import type { Size } from './screen.ts';
import { boldSpan, span } from './spans.ts';
import { statusRows } from './status.ts';

const MENU_ROWS = 10;
const NOTHING: Visible = { lines: [], row: -1 };

function times<Value>(count: number, make: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function notice(text: string): Visible {
  return { lines: [[span(` ${text}`, 'muted')]], row: -1 };
}

function contentRows({ lines, row, rowHeight = 1 }: Visible, size: Size, look: Look): string[] {
  return times(size.height, (index) => {
    const isChosen = row >= 0 && index >= row && index < row + rowHeight;
    return render(lines[index] ?? [], size.width, look, isChosen ? 'chosen' : 'page');
  });
}

function contentOf(browser: Browser, panel: Panel, { width, height }: Size): Visible {
  const isConversation = panel === 'Conversation';
  if (!browser.catalog || (isConversation && !browser.isLoaded)) return notice('Loading…');
  const visible = browser.panel(panel)?.visible(width, height) ?? NOTHING;
  if (visible.lines.length === 0) return notice('Nothing to show.');
  const hidesCursor = isConversation && browser.focus !== panel;
  return hidesCursor ? { ...visible, row: -1 } : visible;
}

function turnPosition({ conversation, isLoaded }: Browser): string {
  const number = isLoaded ? conversation?.current?.turn.number : undefined;
  return number ? ` turn ${number} of ${conversation?.lastTurn ?? number} ` : '';
}

function titleRow(browser: Browser, { panel, width }: Place): string {
  const { focus, sessions, look } = browser;
  const isConversation = panel === 'Conversation';
  const text = isConversation ? (sessions.current?.title ?? panel) : panel;
  const title = panel === focus ? boldSpan(`▸${text}`, 'accent') : boldSpan(` ${text}`, 'muted');
  const position = isConversation ? turnPosition(browser) : '';
  const positionWidth = Math.min(width, widthOf(position));
  const left = render([title], width - positionWidth, look, 'bar');
  return left + render([span(position, 'muted')], positionWidth, look, 'bar');
}

function panelRows(browser: Browser, place: Place, height: number): string[] {
  const size = { width: place.width, height: height - 1 };
  const content = contentRows(contentOf(browser, place.panel, size), size, browser.look);
  return [titleRow(browser, place), ...content];
}

function panelsSideBySide(browser: Browser, { width, height }: Size): string[] {
  const places = browser.layout.places(browser.focus, width);
  const panels = places.map((place) => panelRows(browser, place, height));
  const divider = render([span('│', 'muted')], 1, browser.look);
  return times(height, (row) => panels.map((rows) => rows[row]).join(divider));
}

function overlayRows({ title, content }: Overlay, { width, height }: Size, look: Look): string[] {
  const size = { width, height: height - 1 };
  const rows = contentRows(content.visible(size.width, size.height), size, look);
  return [render([boldSpan(`▸${title()}`, 'accent')], width, look, 'bar'), ...rows];
}

function menuRows({ field, look }: Browser, { width, height }: Size): string[] {
  if (!field?.choices) return [];
  const visible = field.choices.visible(width, Math.min(MENU_ROWS, height));
  const rule = render([span('─'.repeat(width), 'muted')], width, look);
  return [rule, ...contentRows(visible, { width, height: visible.lines.length }, look)];
}

/** Every row of the screen. A menu or a long message covers the lowest rows of the panels. */
export function drawBrowser(browser: Browser, { width, height }: Size): string[] {
  const { overlay, look } = browser;
  const body = { width, height: Math.max(2, height - 1) };
  const rows = overlay ? overlayRows(overlay, body, look) : panelsSideBySide(browser, body);
  const status = statusRows(browser, width).map((line) => render(line, width, look, 'bar'));
  const bottom = [...menuRows(browser, body), ...status].slice(-height);
  return [...rows.slice(0, height - bottom.length), ...bottom];
}
