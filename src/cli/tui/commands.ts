import { type Item, ROLES } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { codeBlocksOf } from '../../session/display/code-blocks.ts';
import { partsOf, wordsOf } from '../../session/display/items.ts';
import { passageOf } from '../../session/display/passages.ts';
import { partText } from '../../session/part-text.ts';
import { resumeCommand } from '../../session/resume.ts';
import type { CallViews } from '../../session/tools/describe.ts';
import { type Browser, PANELS } from './browser.ts';
import { List } from './list.ts';
import { span } from './spans.ts';

/** What commands need of the world outside the screen. Each that gives text says what it did. */
export interface Actions {
  height(): number;
  copy(text: string): void;
  refresh(): Promise<string>;
  save(summary: SessionSummary): Promise<string>;
  openInBrowser(summary: SessionSummary): Promise<string>;
  openInEditor(summary: SessionSummary): Promise<string>;
  quit(): void;
}

export interface Command {
  title: string;
  keys: string[];
  run(browser: Browser, actions: Actions): Promise<string> | string | undefined;
}

function command(
  title: string,
  keys: string,
  act: (browser: Browser, actions: Actions) => unknown,
): Command {
  const run: Command['run'] = (browser, actions) => {
    const result = act(browser, actions);
    return typeof result === 'string' || result instanceof Promise
      ? (result as Promise<string> | string)
      : undefined;
  };
  return { title, keys: keys.split(' ').map((key) => (key === 'Space' ? ' ' : key)), run };
}

function shift(browser: Browser, step: number, wraps = false): void {
  const next = PANELS.indexOf(browser.focus) + step;
  browser.focus = PANELS[wraps ? (next + PANELS.length) % PANELS.length : next] ?? browser.focus;
}

function enter(browser: Browser): void {
  const { conversation, sessions } = browser;
  const item = conversation?.current?.item;
  const [subagent] = item?.kind === 'call' ? item.subagentIds : [];
  if (browser.focus !== 'Conversation') shift(browser, 1);
  else if (subagent) browser.listSessions(`${sessions.current?.summary.id ?? ''} ${subagent}`);
  else conversation?.toggle();
}

function toggle(
  title: string,
  keys: string,
  setting: 'thinking' | 'tools' | 'wraps' | 'times' | 'tokens',
): Command {
  return command(title, keys, ({ display, conversation }) => {
    display[setting] = !display[setting];
    conversation?.refold(setting === 'thinking' || setting === 'tools');
  });
}

function copying(
  title: string,
  keys: string,
  textOf: (item: Item, viewOf: CallViews) => string | undefined,
): Command {
  return command(title, keys, ({ conversation }, actions) => {
    const item = conversation?.current?.item;
    const text = item && textOf(item, conversation.viewOf);
    if (text) actions.copy(text);
    return text ? 'Copied.' : 'There is none at the cursor.';
  });
}

function codeOf(item: Item, viewOf: CallViews): string | undefined {
  const part = partsOf(item, viewOf).find(({ kind }) => kind === 'code' || kind === 'diff');
  return part
    ? partText(part)
    : codeBlocksOf(item, viewOf)
        .map(({ code }) => code)
        .join('\n\n');
}

function onSession(
  title: string,
  keys: string,
  act: (summary: SessionSummary, actions: Actions) => Promise<string> | string,
): Command {
  return command(title, keys, ({ sessions }, actions) =>
    sessions.current ? act(sessions.current.summary, actions) : 'No session is chosen.',
  );
}

function filtering(
  title: string,
  keys: string,
  name: 'since' | 'until' | 'model',
  label: string,
): Command {
  return command(title, keys, (browser) => {
    browser.field = {
      label,
      text: browser.filter[name] ?? '',
      onDone: (text) =>
        browser.applyFilter({ ...browser.filter, [name]: text.trim() || undefined }),
    };
  });
}

function openPalette(browser: Browser, actions: Actions): void {
  const choices = new List<Pick<Command, 'title' | 'keys'>>(
    ({ title }) => title,
    ({ title, keys }) => [span(` ${title}  `), span(keyNames(keys), 'muted')],
  );
  const onChange = (text: string): void =>
    choices.fill(
      COMMANDS.filter(({ title }) => title.toLowerCase().includes(text.toLowerCase())),
      '',
    );
  onChange('');
  browser.field = {
    label: 'Command',
    text: '',
    choices,
    onChange,
    onDone: () =>
      COMMANDS.find(({ title }) => title === choices.current?.title)?.run(browser, actions),
  };
}

export function keyNames(keys: readonly string[]): string {
  return keys.map((key) => (key === ' ' ? 'Space' : key)).join(', ');
}

/** Every command, for the keys, the help and the palette alike. */
export const COMMANDS: Command[] = [
  command('Down', 'j Down', (browser) => browser.panel()?.move(1)),
  command('Up', 'k Up', (browser) => browser.panel()?.move(-1)),
  command('Panel to the left', 'h Left', (browser) => shift(browser, -1)),
  command('Panel to the right', 'l Right', (browser) => shift(browser, 1)),
  command('Next panel', 'Tab', (browser) => shift(browser, 1, true)),
  command('Previous panel', 'Shift+Tab', (browser) => shift(browser, -1, true)),
  command('Open, or enter a subagent', 'Enter', enter),
  command('Fold or unfold', 'Space', ({ conversation }) => conversation?.toggle()),
  command('Page down', 'PageDown Ctrl+F', (browser, actions) =>
    browser.panel()?.move(actions.height(), true),
  ),
  command('Page up', 'PageUp Ctrl+B', (browser, actions) =>
    browser.panel()?.move(-actions.height(), true),
  ),
  command('To the start', 'Home g', (browser) => browser.panel()?.toEdge(false)),
  command('To the end', 'End G', (browser) => browser.panel()?.toEdge(true)),
  command('Next prompt', 'J', ({ conversation }) => conversation?.toPrompt(1)),
  command('Previous prompt', 'K', ({ conversation }) => conversation?.toPrompt(-1)),
  command('Search this panel', '/', (browser) => {
    browser.field = {
      label: `Search ${browser.focus.toLowerCase()}`,
      text: '',
      onChange: (text) => browser.search(text),
      onDone: () => undefined,
      onCancel: () => browser.search(''),
    };
  }),
  command('Next match', 'n', ({ conversation }) =>
    conversation?.find(1) ? undefined : 'Not found.',
  ),
  command('Previous match', 'N', ({ conversation }) =>
    conversation?.find(-1) ? undefined : 'Not found.',
  ),
  command('Clear the search', 'Escape', (browser) => browser.search('')),
  command('Filter by type of message', 'f', ({ display, conversation }) => {
    display.role = ROLES[display.role ? ROLES.indexOf(display.role) + 1 : 0];
    conversation?.refold();
  }),
  filtering('Filter from a date', 'd', 'since', 'Since (2026-06-09 or 7d)'),
  filtering('Filter up to a date', 'D', 'until', 'Until (2026-06-09 or 7d)'),
  filtering('Filter by model', 'm', 'model', 'Model'),
  toggle('Show or hide thinking', 't', 'thinking'),
  toggle('Show or hide tools', 'o', 'tools'),
  toggle('Wrap long lines', 'w', 'wraps'),
  toggle('Show or hide times', 's', 'times'),
  toggle('Show or hide tokens', 'u', 'tokens'),
  command(
    'Dark or light theme',
    'T',
    (browser) =>
      void (browser.theme =
        browser.theme === 'dark' ? 'light' : browser.theme === 'light' ? 'dark' : 'none'),
  ),
  copying('Copy the message', 'c', (item, viewOf) => wordsOf(item) || passageOf(item, viewOf)),
  copying('Copy its code', 'C', codeOf),
  onSession('Copy the resume command', 'R', (summary, actions) => {
    const resume = resumeCommand(summary);
    if (resume) actions.copy(resume);
    return resume ? `Copied: ${resume}` : 'This session cannot be resumed.';
  }),
  onSession('Export to this folder', 'e', (summary, actions) => actions.save(summary)),
  onSession('Open in the browser', 'b', (summary, actions) => actions.openInBrowser(summary)),
  onSession('Open in the editor', 'E', (summary, actions) => actions.openInEditor(summary)),
  command('Refresh', 'r', (_browser, actions) => actions.refresh()),
  command('Commands', 'Ctrl+P', openPalette),
  command('Help', '?', (browser) => (browser.showsHelp = true)),
  command('Quit', 'q', (_browser, actions) => actions.quit()),
];
