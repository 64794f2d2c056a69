const PLACEHOLDER =
  /^[$%<{[(*#…⟦~]|\$[{(]|\{\{|\.\.\.|…|^(?:\.{0,2}\/|\w+:\/\/)|x{4}|\*{3}|^(?:your|my)[-_ ]|[-_]here$|redacted|placeholder|change_?me/i;
const NOT_A_VALUE =
  /^(?:true|false|null|nil|none|undefined|string|str|text|any|bool|boolean|number|int|required|optional|hidden|empty|pass|passwd|password|pwd|secret|token|include|omit|same-origin|inherit|write|read|\d{1,5})$/i;

/** A variable, a template or an instruction to the reader, standing where a secret would. */
export function isPlaceholder(value: string): boolean {
  return value.length < 3 || PLACEHOLDER.test(value) || NOT_A_VALUE.test(value);
}

/** Whether a value is made of words, like `accessToken`, `GITHUB_TOKEN` or `test-token-2`. */
export function readsAsWords(value: string): boolean {
  const pieces = value.split(/[-_.:/ ]+|(?<=[a-z]{2})(?=[A-Z][a-z]{2})/);
  return pieces.every((piece) =>
    /^(?:[A-Z]?[a-z]{0,14}|[A-Z]{1,14}|[a-z]{2,14}[A-Z]{2,5})\d{0,2}$/.test(piece),
  );
}

/** Whether a value looks generated, as a token does. */
export function looksGenerated(value: string): boolean {
  return value.length >= 8 && !/\s/.test(value) && !isPlaceholder(value) && !readsAsWords(value);
}
