import type { Browser } from '../browser.ts';
import { THREE_PANELS_WIDTH } from '../layout.ts';
import { command, type Run } from './command.ts';

const RESIZE_CELLS = 4;

function toggle(setting: 'thinking' | 'tools' | 'wraps' | 'times' | 'tokens' | 'lineNumbers'): Run {
  return ({ display, conversation }) => {
    display[setting] = !display[setting];
    if (setting === 'thinking' || setting === 'tools') conversation?.forgetFolds();
    conversation?.refold();
  };
}

function resize(direction: 1 | -1): Run {
  return ({ layout, focus }, actions) => {
    const { width } = actions.size();
    if (width < THREE_PANELS_WIDTH) {
      return `Under ${THREE_PANELS_WIDTH} columns, one panel fills the screen.`;
    }
    layout.isZoomed = false;
    layout.widen(focus, direction * RESIZE_CELLS, width);
    return '';
  };
}

function toggleZoom({ layout }: Browser): void {
  layout.isZoomed = !layout.isZoomed;
}

function switchTheme({ look }: Browser): void {
  look.palettes.reverse();
}

function toggleAscii({ look }: Browser): void {
  look.ascii = !look.ascii;
}

export const VIEWING = [
  command('Show or hide thinking', ['t'], toggle('thinking')),
  command('Show or hide tools', ['o'], toggle('tools')),
  command('Wrap long lines', ['w'], toggle('wraps')),
  command('Show or hide times', ['s'], toggle('times')),
  command('Show or hide tokens', ['u'], toggle('tokens')),
  command('Show or hide line numbers', ['L'], toggle('lineNumbers')),
  command('Widen this panel', ['>'], resize(1)),
  command('Narrow this panel', ['<'], resize(-1)),
  command('Only this panel, or all', ['z'], toggleZoom),
  command('Usual widths', ['='], ({ layout }) => layout.reset()),
  command('Dark or light theme', ['T'], switchTheme),
  command('ASCII or Unicode', ['A'], toggleAscii),
];
