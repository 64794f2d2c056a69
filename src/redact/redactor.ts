import { keepAnsiStyles, stripAnsi } from '../base/ansi.ts';
import { escapeRegExp } from '../base/text.ts';
import { literalFinder } from './literals.ts';
import { REDACTION_MARKS, redactionMark } from './mark.ts';
import type { Policy } from './policy.ts';
import { assignments, secretField } from './rules/assignments.ts';
import { credentials } from './rules/credentials.ts';
import type { Finding } from './rules/finding.ts';
import { identityFinder, userNamesIn } from './rules/identity.ts';
import { privateKeys } from './rules/private-keys.ts';
import { providerTokens } from './rules/providers.ts';

type Finder = (text: string) => Iterable<Finding>;

const SECRET_RULES = [providerTokens, privateKeys, credentials, assignments];
/** Most texts are ids and names. Without one of these characters, only a provider's prefix can mark a secret. */
const CONTEXT = /[ :=<]/;
const SHORTEST_SECRET_TEXT = 10;

/** Two of every three texts are repeats, such as keys, ids and paths. Short ones are looked at once. */
const REPEATED_LENGTH = 200;
const MAX_REMEMBERED = 50_000;

function* customMatches(text: string, pattern: RegExp): Generator<Finding> {
  for (const { 0: value, index } of text.matchAll(pattern)) {
    if (value !== '') yield { start: index, end: index + value.length, kind: 'custom' };
  }
}

function anyOf(literals: readonly string[]): RegExp | undefined {
  const longestFirst = literals.toSorted((a, b) => b.length - a.length);
  return literals.length > 0
    ? new RegExp(longestFirst.map(escapeRegExp).join('|'), 'gi')
    : undefined;
}

/** A password such as "postgres" is removed where it is assigned. Removing the word everywhere would ruin the text. */
function isDistinctive(value: string): boolean {
  return value.length >= 12 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

function replaced(text: string, findings: Finding[], onRemove: (kind: string) => void): string {
  let [result, at] = ['', 0];
  for (const { start, end, kind, replacement } of findings.sort(
    (a, b) => a.start - b.start || b.end - a.end,
  )) {
    if (start >= at) {
      result += text.slice(at, start) + (replacement ?? redactionMark(kind));
      onRemove(kind);
    }
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}

/**
 * Redacts texts that belong together, such as those of one session. Let it `study` them all first: a value that is
 * recognised in one place is then removed from every other, where nothing marks it as a secret.
 */
export class Redactor {
  readonly #policy: Policy;
  readonly #patterns: RegExp[];
  readonly #kinds = new Map<string, string>();
  readonly #userNames: Set<string>;
  readonly #harmless = new Set<string>();
  #hasFindings = false;
  #learned: { repeatsIn: Finder; identity?: Finder } | undefined;

  constructor(policy: Policy) {
    this.#policy = policy;
    this.#userNames = new Set(policy.sharing?.userNames);
    const words = anyOf(policy.words);
    this.#patterns = [
      ...policy.patterns.map((source) => new RegExp(source, 'g')),
      ...(words ? [words] : []),
    ];
  }

  /** False when no text that was studied needs any change. */
  get isNeeded(): boolean {
    return this.#hasFindings || this.#policy.sharing !== undefined;
  }

  /** The secrets in a text that has no escape sequences. `field` is the name under which it is stored. */
  secretsIn(text: string, field = ''): Finding[] {
    if (!this.#policy.enabled) return [];
    return this.#unlessKept(text, secretField(field, text).concat(this.#secretsByContent(text)));
  }

  #secretsByContent(text: string): Finding[] {
    const mayRepeat = text.length <= REPEATED_LENGTH;
    if (mayRepeat && this.#harmless.has(text)) return [];
    const findings: Finding[] = [];
    const rules =
      text.length < SHORTEST_SECRET_TEXT
        ? []
        : CONTEXT.test(text)
          ? SECRET_RULES
          : [providerTokens];
    for (const rule of rules) for (const found of rule(text)) findings.push(found);
    for (const pattern of this.#patterns)
      for (const found of customMatches(text, pattern)) findings.push(found);
    if (mayRepeat && findings.length === 0 && this.#harmless.size < MAX_REMEMBERED)
      this.#harmless.add(text);
    return findings;
  }

  study(raw: string, field?: string): void {
    const text = stripAnsi(raw);
    // A terminal's hyperlink hides its address in an escape sequence, which `redact` drops.
    this.#hasFindings ||= text.length !== raw.length && keepAnsiStyles(raw) !== raw;
    for (const { start, end, kind } of this.secretsIn(text, field)) {
      const value = text.slice(start, end);
      this.#hasFindings = true;
      if (kind === 'custom' || !isDistinctive(value)) continue;
      for (const form of [
        value,
        encodeURIComponent(value.replace(/\p{Cs}/gu, '')),
        JSON.stringify(value).slice(1, -1),
      ]) {
        if (!this.#kinds.has(form)) this.#kinds.set(form, kind);
      }
    }
    if (this.#policy.sharing) for (const name of userNamesIn(text)) this.#userNames.add(name);
    this.#learned = undefined;
  }

  redact(raw: string, field?: string, onRemove: (kind: string) => void = () => undefined): string {
    if (!this.#policy.enabled) return raw;
    const { repeatsIn, identity } = (this.#learned ??= {
      repeatsIn: literalFinder(this.#kinds),
      identity: this.#policy.sharing && identityFinder([...this.#userNames]),
    });
    // Colour codes can sit inside a secret. A text that has one loses its colours.
    const text = stripAnsi(raw);

    const findings = [
      ...this.secretsIn(text, field),
      ...this.#unlessKept(text, [...repeatsIn(text), ...(identity?.(text) ?? [])]),
    ];
    if (findings.length > 0) return replaced(text, findings, onRemove);
    return text.length === raw.length ? raw : keepAnsiStyles(raw);
  }

  /** Leaves alone the user's exceptions, and the marks of an earlier redaction. */
  #unlessKept(text: string, findings: Finding[]): Finding[] {
    if (findings.length === 0) return findings;
    const marked = new Set<number>();
    for (const { 0: mark, index } of text.matchAll(REDACTION_MARKS))
      for (let at = 0; at < mark.length; at++) marked.add(index + at);
    return findings.filter(
      ({ start, end }) =>
        !(marked.has(start) && marked.has(end - 1)) &&
        !this.#policy.allow.includes(text.slice(start, end)),
    );
  }
}
