/* eslint-disable no-control-regex -- control characters are this module's subject */

// A string sequence (a title, a link, an image) ends at its terminator. One that has none ends with its line.
const STRING_SEQUENCE = /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?/;
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]?/;
const SHORT_SEQUENCE = /\x1b[ -/]*[0-~]?/;
const CONTROL_CHARACTER = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/;

const CONTROLS = new RegExp(
  [STRING_SEQUENCE, CONTROL_SEQUENCE, SHORT_SEQUENCE, CONTROL_CHARACTER]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** Nearly all text has none, and this finds that out several times faster. */
const ANY_CONTROL = new RegExp(CONTROL_CHARACTER);
const STYLE = /^\x1b\[[\d;]{0,64}m$/;

/** Drops every escape sequence and control character but tabs, line feeds and carriage returns. */
export function stripAnsi(text: string): string {
  return ANY_CONTROL.test(text) ? text.replace(CONTROLS, '') : text;
}

/** For a terminal, where a carriage return or a change of writing direction could make a line read as another. */
export function terminalText(text: string): string {
  return stripAnsi(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[\u202A-\u202E\u2066-\u2069]/g, '');
}

/** Like `stripAnsi`, but keeps the sequences that set colour and weight. */
export function keepAnsiStyles(text: string): string {
  return text.replace(CONTROLS, (sequence) => (STYLE.test(sequence) ? sequence : ''));
}

/** A carriage return redraws its line, as progress bars do: the last drawing is what a terminal was left showing. */
export function settleCarriageReturns(text: string): string {
  if (!text.includes('\r')) return text;
  return text
    .split('\n')
    .map((line) => line.split('\r').findLast((drawing) => stripAnsi(drawing).trim() !== '') ?? '')
    .join('\n');
}
