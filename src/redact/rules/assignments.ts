import type { Finding } from './finding.ts';
import { isPlaceholder, looksGenerated, readsAsWords } from './values.ts';

// The ends of names that announce a secret. Group 1 of SECRET_NAME is set for a password.
const PASSWORD = 'pass(?:word|wd|phrase)|[_.]p(?:ass|wd|w)';
const KEY_PURPOSE =
  'api|access|secret|private|auth|account|signing|encryption|master|license|app|client|' +
  'service(?:_role)?';
const TOKEN = `secret|token|credentials?|_auth|(?:${KEY_PURPOSE})[_-]?key(?:[_-](?:base|data))?`;
const SUFFIX = String.raw`(?:_(?:\d|prod\w{0,6}|dev|staging|live))?`;
const SECRET_NAME = `(?:(${PASSWORD})|${TOKEN})${SUFFIX}`;

// JSON inside a string has a backslash before each quote, and its colour codes are spelled out.
const SPELLED_COLOUR = String.raw`(?:\\{1,2}u001[bB]\[[\d;]{0,20}m){0,3}`;
/** What closes a name, as in `"password"` and `env['password']`. */
const NAME_END = String.raw`${SPELLED_COLOUR}(?:\\{0,3}["'])?\]?`;
const SIGN = '=>|:=|=(?![=~])|:(?!:)(?: str(?:ing)? =)?';
/** A sign, or the single space of `--password value`. */
const OPERATOR = String.raw`[ \t]{0,20}(?:${SIGN})[ \t]{0,20}${SPELLED_COLOUR}| (?=\S)`;

const ASSIGNMENT = new RegExp(`${SECRET_NAME}${NAME_END}(${OPERATOR})`, 'gi');
const SECRET_FIELD = new RegExp(`${SECRET_NAME}$`, 'i');

/** Captures the backslashes before the quote, the quote, and what is quoted. */
const QUOTED = /(\\{0,3})(["'`])((?:(?!\2)[^\n]|(?<=\\)\2(?!\1)){1,4000}?)\1\2/y;
const BARE = /(?:[^\s"'`\\]|\\(?![nrt"']|u001))+/y;
/** In a URL or a connection string, the next parameter follows without a space. */
const BARE_IN_LIST = /[^\s"'`\\&;]+/y;
const LONG_VALUE = 4000;

/** A call, an index or a property, such as `getToken()` or `config.password`. */
const CODE = /^[\w$@&*!:.?-]*[([<{]|^[A-Za-z_@][\w$]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+$/;
const CONSTANT_NAME = /^[A-Z]+(?:_[A-Z]+)+$/;
/** A label such as "Enter your password", or the code between two strings. */
const PHRASE = /^[\s,:)+]|password| .* /i;

interface Value {
  start: number;
  text: string;
  quoted: boolean;
}

interface Assignment {
  name: string;
  operator: string;
  value: Value;
  /** Whether nothing but a comment follows the value on its line. */
  endsLine: boolean;
}

function matchAt(stickyPattern: RegExp, text: string, position: number): RegExpExecArray | null {
  stickyPattern.lastIndex = position;
  return stickyPattern.exec(text);
}

function valueAt(text: string, position: number, isInList: boolean): Value | undefined {
  const [, backslashes = '', , inner] = matchAt(QUOTED, text, position) ?? [];
  if (inner !== undefined) {
    return { start: position + backslashes.length + 1, text: inner, quoted: true };
  }
  const [bare] = matchAt(isInList ? BARE_IN_LIST : BARE, text, position) ?? [];
  if (!bare) return undefined;
  return { start: position, text: bare.replace(/[,;.)\]}]+$/, ''), quoted: false };
}

/** Reads the rest of the name and the value around a match of ASSIGNMENT. */
function assignmentAt(text: string, match: RegExpExecArray): Assignment | undefined {
  const [matched, , operator = ''] = match;
  const before = text.slice(Math.max(0, match.index - 60), match.index);
  const [, separator = '', nameStart = ''] = /([^\w.-]?)([\w.-]*)$/.exec(before) ?? [];
  const name = nameStart + matched.slice(0, -operator.length);
  const isFlag = name.startsWith('--');
  if (operator === ' ' && !isFlag) return undefined;

  const isInList = /[?&;]/.test(separator) || /accountkey/i.test(name);
  const value = valueAt(text, match.index + matched.length, isInList);
  if (!value || (isFlag && value.text.startsWith('-'))) return undefined;

  const end = value.start + value.text.length;
  const endsLine = /^[ \t]*(?:$|\r|\n|#)/.test(text.slice(end, end + 8));
  return { name, operator, value, endsLine };
}

/** Like `DB_PASSWORD=word` or `--password=word`, where the word cannot be a name in some code. */
function setsVariable({ name, operator, endsLine }: Assignment): boolean {
  if (name.startsWith('--')) return operator === '=';
  return /^[A-Z\d_]+\W*$/.test(name) && (operator === '=' || endsLine);
}

/** Like `password: word` at the end of a line, as in a YAML or INI file. */
function setsOption({ name, operator, value, endsLine }: Assignment): boolean {
  const isLowerCase = /^[-a-z_.]+$/.test(name) && /^[a-z]+$/.test(value.text);
  return endsLine && isLowerCase && /^(?::\s+|=)$/.test(operator);
}

/** `isLiteral` says that the value stands where code cannot, so that ordinary words count too. */
function isPassword({ text, quoted }: Value, isLiteral: boolean): boolean {
  if (isPlaceholder(text)) return false;
  if (quoted) return isLiteral || !PHRASE.test(text) || looksGenerated(text);
  if (CODE.test(text) || CONSTANT_NAME.test(text)) return false;
  return isLiteral || !readsAsWords(text) || /\d/.test(text);
}

/** A token with dots in it looks like a property, but names seldom have three digits. */
function isCode({ text, quoted }: Value): boolean {
  if (quoted || !CODE.test(text)) return false;
  const [beforeCall = ''] = text.split('(');
  return !/\d.*\d.*\d/.test(beforeCall);
}

function assignsPassword(assignment: Assignment): boolean {
  return isPassword(assignment.value, setsVariable(assignment) || setsOption(assignment));
}

function assignsToken(assignment: Assignment): boolean {
  const { name, value } = assignment;
  if (isCode(value)) return false;
  if (looksGenerated(value.text)) return true;
  // People choose the value of a variable such as SESSION_SECRET as they would a password.
  return name.includes('SECRET') && setsVariable(assignment) && isPassword(value, true);
}

/** `DB_PASSWORD=…` and its relatives in shell, `.env`, JSON, YAML, URLs, flags and code. */
export function* assignments(text: string): Generator<Finding> {
  let skipTo = 0;
  for (const match of text.matchAll(ASSIGNMENT)) {
    if (match.index < skipTo) continue;
    const assignment = assignmentAt(text, match);
    if (!assignment) continue;
    const { start, text: value } = assignment.value;
    const end = start + value.length;
    // Reading a long value again from each name inside it would take quadratic time.
    if (value.length > LONG_VALUE) skipTo = end;

    const [, passwordName] = match;
    const isSecret = passwordName ? assignsPassword(assignment) : assignsToken(assignment);
    if (isSecret) yield { start, end, kind: passwordName ? 'password' : 'secret' };
  }
}

/** The same judgement for a value that is a field of its own, such as a tool's input. */
export function secretField(name: string, text: string): Finding[] {
  const match = SECRET_FIELD.exec(name);
  if (!match || text.length >= LONG_VALUE) return [];
  const [, passwordName] = match;
  const isSecret = passwordName ? !isPlaceholder(text) : looksGenerated(text);
  if (!isSecret) return [];
  return [{ start: 0, end: text.length, kind: passwordName ? 'password' : 'secret' }];
}
