import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import { Page } from '../page.ts';
import { type Actions, type Command, command } from './command.ts';
import { COPYING } from './copying.ts';
import { EXPORTING } from './exporting.ts';
import { FILTERING } from './filtering.ts';
import { helpLines } from './help.ts';
import { MOVING } from './moving.ts';
import { OPENING } from './opening.ts';
import { SEARCHING } from './searching.ts';
import { VIEWING } from './viewing.ts';

function openPalette(browser: Browser, actions: Actions): void {
  const choices = COMMANDS.map((one) => ({ ...one, run: () => one.run(browser, actions) }));
  browser.field = menu('Command', choices);
}

function showHelp(browser: Browser): void {
  const content = new Page((width) => helpLines(GROUPS, width));
  const title = (): string => (content.hasMore ? 'Keys · scroll down for more' : 'Keys');
  browser.overlay = { title, content, choices: [] };
}

const GROUPS: Record<string, Command[]> = {
  Move: MOVING,
  Search: SEARCHING,
  Filter: FILTERING,
  View: VIEWING,
  'Export, open and copy': [...EXPORTING, ...OPENING, ...COPYING],
  General: [
    command('Refresh', ['r'], (_browser, actions) => actions.refresh()),
    command('Commands', ['Ctrl+P'], openPalette),
    command('Help', ['?'], showHelp),
    command('Quit', ['q'], (_browser, actions) => actions.quit()),
  ],
};

/** Every command, for the keys, the help and the palette alike. */
export const COMMANDS: Command[] = Object.values(GROUPS).flat();
