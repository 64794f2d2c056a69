/* eslint-disable no-control-regex -- control characters are this module's subject */

export type TerminalInput =
  { key: string } | { mouse: 'click' | 'up' | 'down'; x: number; y: number };

const TOKENS = /\x1b\[<(\d+);(\d+);(\d+)([Mm])|\x1b[[O]([\d;]*[@-~])|[^]/gu;

const SEQUENCES = new Map(
  Object.entries({
    A: 'Up',
    B: 'Down',
    C: 'Right',
    D: 'Left',
    H: 'Home',
    F: 'End',
    Z: 'Shift+Tab',
    '1~': 'Home',
    '7~': 'Home',
    '4~': 'End',
    '8~': 'End',
    '5~': 'PageUp',
    '6~': 'PageDown',
  }),
);
const CHARACTERS = new Map(
  Object.entries({
    '\r': 'Enter',
    '\n': 'Enter',
    '\t': 'Tab',
    '\x1b': 'Escape',
    '\x7f': 'Backspace',
    '\b': 'Backspace',
  }),
);
const BUTTONS = new Map<string, 'click' | 'up' | 'down'>([
  ['0', 'click'],
  ['64', 'up'],
  ['65', 'down'],
]);

/** Node's own keypress events do not know the mouse. */
export function parseInput(data: string): TerminalInput[] {
  return [...data.matchAll(TOKENS)].flatMap(
    ([token, button, x, y, edge, sequence]): TerminalInput[] => {
      const mouse = BUTTONS.get(button ?? '');
      if (button !== undefined)
        return mouse && edge === 'M' ? [{ mouse, x: Number(x) - 1, y: Number(y) - 1 }] : [];
      const control = token < ' ' ? `Ctrl+${String.fromCharCode(token.charCodeAt(0) + 64)}` : token;
      const key =
        sequence === undefined ? (CHARACTERS.get(token) ?? control) : SEQUENCES.get(sequence);
      return key ? [{ key }] : [];
    },
  );
}
