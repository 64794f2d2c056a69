/* eslint-disable no-control-regex -- control characters are this module's subject */

/** A click, a move with the button held, or a turn of the wheel. The top left cell is at 0, 0. */
export interface MouseInput {
  mouse: 'click' | 'drag' | 'up' | 'down';
  x: number;
  y: number;
}

/** A key is a character, or a name such as "Enter" or "Ctrl+P". */
export type TerminalInput = { key: string } | MouseInput;

/** It ends in "M" when the button goes down, and in "m" when it comes up. */
const MOUSE_REPORT = /\x1b\[<(?<button>\d+);(?<column>\d+);(?<row>\d+)(?<motion>[Mm])/;
const KEY_SEQUENCE = /\x1b[[O](?<sequence>[\d;]*[@-~])/;
const ANY_CHARACTER = /[^]/;
const TOKEN = new RegExp(
  [MOUSE_REPORT, KEY_SEQUENCE, ANY_CHARACTER].map(({ source }) => source).join('|'),
  'gu',
);
/** Ctrl+A sends 1, and "A" is 65. */
const CONTROL_OFFSET = 64;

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
const BUTTONS = new Map<string, MouseInput['mouse']>([
  ['0', 'click'],
  ['32', 'drag'],
  ['64', 'up'],
  ['65', 'down'],
]);

function keyOf(character: string): string {
  const name = CHARACTERS.get(character);
  if (name) return name;
  if (character >= ' ') return character;
  const letter = String.fromCharCode(character.charCodeAt(0) + CONTROL_OFFSET);
  return `Ctrl+${letter}`;
}

function inputOf(token: RegExpExecArray): TerminalInput | undefined {
  const { button, column, row, motion, sequence } = token.groups ?? {};
  if (button !== undefined) {
    const mouse = BUTTONS.get(button);
    if (!mouse || motion !== 'M') return undefined;
    return { mouse, x: Number(column) - 1, y: Number(row) - 1 };
  }
  const key = sequence === undefined ? keyOf(token[0]) : SEQUENCES.get(sequence);
  return key ? { key } : undefined;
}

/** Splits what a terminal sent into keys and mouse events. Node's keypress events know no mouse. */
export function parseInput(data: string): TerminalInput[] {
  return [...data.matchAll(TOKEN)].flatMap((token) => inputOf(token) ?? []);
}
