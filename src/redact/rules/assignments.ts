import type { Finding } from './finding.ts';
import { isPlaceholder, looksGenerated, readsAsWords } from './values.ts';

const PASSWORD = 'pass(?:word|wd|phrase)|[_.]p(?:ass|wd|w)';
const TOKEN =
  'secret|token|credentials?|_auth|(?:api|access|secret|private|auth|account|signing|encryption|master|license|app|client|service(?:_role)?)[_-]?key(?:[_-](?:base|data))?';
const SUFFIX = '(?:_(?:\\d|prod\\w{0,6}|dev|staging|live))?';
const SECRET_NAME = new RegExp(`(?:(${PASSWORD})|${TOKEN})${SUFFIX}$`, 'i');
// JSON inside a string has a backslash before each quote, and its colour codes are spelled out.
const SPELLED_COLOUR = String.raw`(?:\\{1,2}u001[bB]\[[\d;]{0,20}m){0,3}`;
const ASSIGNMENT = new RegExp(
  `(?:(${PASSWORD})|${TOKEN})${SUFFIX}${SPELLED_COLOUR}(?:\\\\{0,3}["'])?\\]?([ \\t]{0,20}(?:=>|:=|=(?![=~])|:(?!:)(?: str(?:ing)? =)?)[ \\t]{0,20}${SPELLED_COLOUR}| (?=\\S))`,
  'gi',
);
const QUOTED = /(\\{0,3})(["'`])((?:(?!\2)[^\n]|(?<=\\)\2(?!\1)){1,4000}?)\1\2/y;
const BARE = /(?:[^\s"'`\\]|\\(?![nrt"']|u001))+/y;
const BARE_IN_LIST = /[^\s"'`\\&;]+/y;
const LONG_VALUE = 4000;
const CODE = /^[\w$@&*!:.?-]*[([<{]|^[A-Za-z_@][\w$]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+$/;

interface Value {
  start: number;
  text: string;
  quoted: boolean;
}

function valueAt(text: string, at: number, inList: boolean): Value | undefined {
  // In a URL or a connection string, the next parameter follows without a space.
  const bare = inList ? BARE_IN_LIST : BARE;
  QUOTED.lastIndex = bare.lastIndex = at;
  const [, escape = '', , inner] = QUOTED.exec(text) ?? [];
  if (inner !== undefined) return { start: at + escape.length + 1, text: inner, quoted: true };
  const value = bare.exec(text)?.[0];
  return value ? { start: at, text: value.replace(/[,;.)\]}]+$/, ''), quoted: false } : undefined;
}

function isPassword({ text, quoted }: Value, isVariable: boolean): boolean {
  if (isPlaceholder(text)) return false;
  if (quoted) return isVariable || !/^[\s,:)+]|password| .* /i.test(text) || looksGenerated(text);
  return (
    !CODE.test(text) &&
    (isVariable || !readsAsWords(text) || /\d/.test(text)) &&
    !/^[A-Z]+(?:_[A-Z]+)+$/.test(text)
  );
}

/** `DB_PASSWORD=…` and its relatives in shell, `.env`, JSON, YAML, URLs, flags and code. */
export function* assignments(text: string): Generator<Finding> {
  // `matchAll` copies its pattern, which takes longer than searching a short text.
  if (text.search(ASSIGNMENT) < 0) return;
  let judgedTo = 0;
  for (const { 0: whole, 1: password, 2: operator = '', index } of text.matchAll(ASSIGNMENT)) {
    if (index < judgedTo) continue;
    const [, lead = '', head = ''] =
      /([^\w.-]?)([\w.-]*)$/.exec(text.slice(Math.max(0, index - 60), index)) ?? [];
    const name = head + whole.slice(0, -operator.length);
    const isFlag = name.startsWith('--');
    if (operator === ' ' && !isFlag) continue;
    const value = valueAt(
      text,
      index + whole.length,
      /[?&;]/.test(lead) || /accountkey/i.test(name),
    );
    if (!value || (isFlag && value.text.startsWith('-'))) continue;

    // A long run without spaces is judged once. Reading it again from each name inside it would take quadratic time.
    if (value.text.length > LONG_VALUE) judgedTo = value.start + value.text.length;

    // Nothing but a literal can follow the name of an environment variable, a flag with "=", or a key of a YAML file.
    const ended = /^[ \t]*(?:$|\r|\n|#)/.test(
      text.slice(value.start + value.text.length, value.start + value.text.length + 8),
    );
    const isVariable =
      (/^[A-Z\d_]+\W*$/.test(name) && (operator === '=' || ended)) || (isFlag && operator === '=');
    const isSetting =
      ended &&
      /^[-a-z_.]+$/.test(name) &&
      /^(?::\s+|=)$/.test(operator) &&
      /^[a-z]+$/.test(value.text);
    const found = password
      ? isPassword(value, isVariable || isSetting)
      : (value.quoted ||
          !CODE.test(value.text) ||
          /\d.*\d.*\d/.test(value.text.split('(')[0] ?? '')) &&
        (looksGenerated(value.text) ||
          (isVariable && /SECRET/.test(name) && isPassword(value, true)));
    if (found)
      yield {
        start: value.start,
        end: value.start + value.text.length,
        kind: password ? 'password' : 'secret',
      };
  }
}

/** The same judgement for a value that is a field of its own, such as a tool's input. */
export function secretField(name: string, text: string): Finding[] {
  const [matched, password] = (text.length < 4000 && SECRET_NAME.exec(name)) || [];
  const found = password
    ? isPassword({ start: 0, text, quoted: true }, true)
    : matched && looksGenerated(text);
  return found ? [{ start: 0, end: text.length, kind: password ? 'password' : 'secret' }] : [];
}
