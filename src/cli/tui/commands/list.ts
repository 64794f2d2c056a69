import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import { type Actions, type Command, command } from './command.ts';
import { COPYING } from './copying.ts';
import { EXPORTING } from './exporting.ts';
import { FILTERING } from './filtering.ts';
import { Help } from './help.ts';
import { MOVING } from './moving.ts';
import { OPENING } from './opening.ts';
import { SEARCHING } from './searching.ts';
import { VIEWING } from './viewing.ts';

function openPalette(browser: Browser, actions: Actions): void {
  const choices = COMMANDS.map((one) => ({ ...one, run: () => one.run(browser, actions) }));
  browser.field = menu('Command', choices);
}

function showHelp(browser: Browser): void {
  const help = new Help(GROUPS);
  const title = (): string => (help.hasMore ? 'Keys · scroll down for more' : 'Keys');
  browser.overlay = { title, content: help, choices: [] };
}

const GROUPS: Record<string, Command[]> = {
  Move: MOVING,
  Search: SEARCHING,
  Filter: FILTERING,
  View: VIEWING,
  'Take elsewhere': [...EXPORTING, ...OPENING, ...COPYING],
  General: [
    command('Refresh', ['r'], (_browser, actions) => actions.refresh()),
    command('Commands', ['Ctrl+P'], openPalette),
    command('Help', ['?'], showHelp),
    command('Quit', ['q'], (_browser, actions) => actions.quit()),
  ],
};

/** Every command, for the keys, the help and the palette alike. */
export const COMMANDS: Command[] = Object.values(GROUPS).flat();
