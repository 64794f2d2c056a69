import type { Browser } from '../browser.ts';
import { PANELS } from '../panel.ts';
import { rowKey } from '../rows.ts';
import { command, NO_SESSION, type Run } from './command.ts';

/** A page is the screen less the title bar, the status line, and one line that stays in view. */
const ROWS_OUTSIDE_PAGE = 3;

function moveFocus(browser: Browser, step: 1 | -1): void {
  browser.focus = PANELS[PANELS.indexOf(browser.focus) + step] ?? browser.focus;
}

function cycleFocus(browser: Browser, step: 1 | -1): void {
  const next = (PANELS.indexOf(browser.focus) + step) % PANELS.length;
  browser.focus = PANELS.at(next) ?? browser.focus;
}

function enter(browser: Browser): void {
  const { conversation, sessions } = browser;
  if (browser.focus !== 'Conversation') {
    moveFocus(browser, 1);
    return;
  }
  const item = conversation?.current?.item;
  const [subagentId] = item?.kind === 'call' ? item.subagentIds : [];
  if (subagentId) browser.listSessions(rowKey(sessions.current?.summary.id ?? '', subagentId));
  else conversation?.toggle();
}

function turnPage(direction: 1 | -1): Run {
  return ({ focused }, actions) => {
    const pageHeight = Math.max(1, actions.size().height - ROWS_OUTSIDE_PAGE);
    focused?.scroll(direction * pageHeight);
  };
}

/** "12" is a turn, and "L12" a line of the message at the cursor. */
function goTo(browser: Browser, text: string): string {
  if (text === '') return '';
  const [, linePrefix, digits] = /^(l?)\s*(\d+)$/i.exec(text) ?? [];
  if (digits === undefined) return 'Type a turn, such as 12, or a line, such as L40.';
  browser.load();
  const { conversation, display } = browser;
  if (!conversation) return browser.isLoaded ? NO_SESSION : 'The session is still being read.';

  browser.focus = 'Conversation';
  const number = Number(digits);
  if (linePrefix) {
    display.lineNumbers = true;
    return conversation.toLine(number) ? '' : `The message at the cursor has no line ${number}.`;
  }
  if (conversation.toTurn(number)) return '';
  const isHidden = display.role !== undefined && number > 0 && number <= conversation.lastTurn;
  if (isHidden) return `Turn ${number} has no message of this type. Press f for another type.`;
  return `There is no turn ${number}. The last is ${conversation.lastTurn}.`;
}

function askWhereToGo(browser: Browser): void {
  const onDone = (text: string): string => goTo(browser, text.trim());
  browser.field = { label: 'Go to turn (12) or line of this message (L40)', text: '', onDone };
}

/** These work in an overlay too. */
export const SCROLLING = [
  command('Down', ['j', 'Down'], ({ focused }) => focused?.move(1)),
  command('Up', ['k', 'Up'], ({ focused }) => focused?.move(-1)),
  command('Page down', ['PageDown', 'Ctrl+F'], turnPage(1)),
  command('Page up', ['PageUp', 'Ctrl+B'], turnPage(-1)),
  command('To the start', ['Home', 'g'], ({ focused }) => focused?.toStart()),
  command('To the end', ['End', 'G'], ({ focused }) => focused?.toEnd()),
];

export const MOVING = [
  ...SCROLLING,
  command('Panel to the left', ['h', 'Left'], (browser) => moveFocus(browser, -1)),
  command('Panel to the right', ['l', 'Right'], (browser) => moveFocus(browser, 1)),
  command('Next panel', ['Tab'], (browser) => cycleFocus(browser, 1)),
  command('Previous panel', ['Shift+Tab'], (browser) => cycleFocus(browser, -1)),
  command('Open, or enter a subagent', ['Enter'], enter),
  command('Fold or unfold', [' '], ({ conversation }) => conversation?.toggle()),
  command('Next prompt', ['J'], ({ conversation }) => conversation?.toPrompt('next')),
  command('Previous prompt', ['K'], ({ conversation }) => conversation?.toPrompt('previous')),
  command('Go to a turn or a line', [':'], askWhereToGo),
];
