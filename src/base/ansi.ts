/* eslint-disable no-control-regex -- control characters are this module's subject */

/** A title, a link or an image. It ends at its terminator, or else with its line. */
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
const STYLE = /^\x1b\[[\d;]{0,64}m$/;

/** Drops every escape sequence and control character but tabs, line feeds and carriage returns. */
export function stripAnsi(text: string): string {
  return text.replace(CONTROLS, '');
}

/**
 * Text that is safe to print. On a terminal, a carriage return or a change of writing direction
 * could disguise what a line says.
 */
export function terminalText(text: string): string {
  return stripAnsi(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[\u202A-\u202E\u2066-\u2069]/g, '');
}

/** Like `stripAnsi`, but keeps the sequences that set colour and weight. */
export function keepAnsiStyles(text: string): string {
  return text.replace(CONTROLS, (sequence) => (STYLE.test(sequence) ? sequence : ''));
}

function lastDrawing(line: string): string {
  return line.split('\r').findLast((drawing) => stripAnsi(drawing).trim() !== '') ?? '';
}

/** A progress bar redraws its line after each carriage return. This keeps the last drawing. */
export function settleCarriageReturns(text: string): string {
  return text.includes('\r') ? text.split('\n').map(lastDrawing).join('\n') : text;
}
