import { keepAnsiStyles, stripAnsi } from '../base/ansi.ts';
import { compareText } from '../base/collections.ts';
import { escapeRegExp } from '../base/text.ts';
import { literalFinder } from './literals.ts';
import { REDACTION_MARKS, redactionMark } from './mark.ts';
import type { Learned, Policy } from './policy.ts';
import { assignments, secretField } from './rules/assignments.ts';
import { commandPasswords } from './rules/commands.ts';
import { credentials } from './rules/credentials.ts';
import type { Finding } from './rules/finding.ts';
import { identitiesIn, type Identity, identityFinder } from './rules/identity.ts';
import { loginArguments, passwordsNearby } from './rules/logins.ts';
import { privateKeys } from './rules/private-keys.ts';
import { providerTokens } from './rules/providers.ts';
import { randomTokens } from './rules/random-tokens.ts';
import { storedValues } from './rules/stores.ts';
import { tableCells } from './rules/tables.ts';
import { looksGenerated } from './rules/values.ts';

type Finder = (text: string) => Iterable<Finding>;

const SECRET_RULES: Finder[] = [
  providerTokens,
  privateKeys,
  credentials,
  commandPasswords,
  loginArguments,
  assignments,
  tableCells,
];
/**
 * Every rule but that for tokens needs one of these characters. Most texts are ids and names that
 * have none, and skipping those rules takes a fifth off redaction.
 */
const CONTEXT = /[ :：=<(,;%\t]/;

function* customMatches(text: string, pattern: RegExp): Generator<Finding> {
  for (const { 0: value, index } of text.matchAll(pattern)) {
    if (value !== '') yield { start: index, end: index + value.length, kind: 'custom' };
  }
}

/** Matches any of some words, in any case. */
function anyOf(words: readonly string[]): RegExp {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(escapeRegExp).join('|'), 'gi');
}

/**
 * Whether a secret can be removed wherever it appears. A password such as "postgres" is removed
 * only where it is assigned, since removing that word everywhere would ruin the text.
 */
function isDistinctive(value: string): boolean {
  return value.length >= 12 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

/** A value as it is, as a URL spells it, and as JSON does. */
function spellingsOf(value: string): string[] {
  // `encodeURIComponent` throws on half a surrogate pair.
  const inUrl = encodeURIComponent(value.replace(/\p{Cs}/gu, ''));
  const inJson = JSON.stringify(value).slice(1, -1);
  return [value, inUrl, inJson];
}

/** For each character within a match of the patterns, where that match ends. */
function matchEnds(text: string, patterns: readonly RegExp[]): Map<number, number> {
  const ends = new Map<number, number>();
  for (const { 0: match, index } of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const end = index + match.length;
    for (let position = index; position < end; position++) {
      ends.set(position, Math.max(end, ends.get(position) ?? 0));
    }
  }
  return ends;
}

/** One policy serves many redactors, and making a finder for all its secrets is slow. */
const sharedFinders = new WeakMap<Learned, Finder>();

function finderOf(learned: Learned): Finder {
  const finder = sharedFinders.get(learned) ?? literalFinder(new Map(learned.secrets));
  sharedFinders.set(learned, finder);
  return finder;
}

/** Findings that overlap are replaced as one, with the mark of the first. */
function replaced(text: string, findings: Finding[], onRemove: (kind: string) => void): string {
  const inOrder = findings.toSorted((a, b) => a.start - b.start || b.end - a.end);
  let result = '';
  let doneTo = 0;
  for (const { start, end, kind, replacement } of inOrder) {
    if (start >= doneTo) {
      result += text.slice(doneTo, start) + (replacement ?? redactionMark(kind));
      onRemove(kind);
    }
    doneTo = Math.max(doneTo, end);
  }
  return result + text.slice(doneTo);
}

/**
 * Redacts texts that belong together, such as those of one session. Let it `study` them all first.
 * A value that is recognised in one place is then removed from the others too, even where nothing
 * shows it to be a secret.
 */
export class Redactor {
  readonly #policy: Policy;
  readonly #customPatterns: RegExp[];
  /** The user's exceptions, and the marks of an earlier redaction. */
  readonly #exemptPatterns: RegExp[];
  readonly #storeTexts = new Set<string>();
  /** The secrets that `study` has found, each with its kind. */
  readonly #knownSecrets = new Map<string, string>();
  readonly #identities = new Map<string, Identity>();
  #hasFindings = false;
  /** Finders for what `study` has learned. They are made when `redact` first needs them. */
  #learnedFinders: Finder[] | undefined;

  constructor(policy: Policy) {
    this.#policy = policy;
    this.#learnIdentities(policy.sharing?.identities ?? []);
    this.#learnIdentities(policy.learned?.identities ?? []);
    const allowed = policy.allow.map((value) => new RegExp(escapeRegExp(value), 'g'));
    this.#exemptPatterns = [REDACTION_MARKS, ...allowed];
    this.#customPatterns = policy.patterns.map((source) => new RegExp(source, 'g'));
    if (policy.words.length > 0) this.#customPatterns.push(anyOf(policy.words));
  }

  /** False when no text that was studied needs any change. */
  get isNeeded(): boolean {
    return this.#hasFindings || this.#policy.sharing !== undefined;
  }

  /** What `study` has found so far, in an order that does not depend on that of the texts. */
  get learned(): Learned {
    const identities = [...this.#identities].sort(([a], [b]) => compareText(a, b));
    return {
      secrets: [...this.#knownSecrets].sort(([a], [b]) => compareText(a, b)),
      identities: identities.map(([, identity]) => identity),
    };
  }

  /**
   * The secrets in a finished text without escape sequences. `field` is the key that holds it. A
   * page lays text out anew, so words that only their place marks as secret do not count here.
   */
  secretsIn(text: string, field = ''): Finding[] {
    return this.#recognisedIn(text, field).filter(({ isByPlace }) => !isByPlace);
  }

  /** All that the policy's rules find in a text on its own. */
  findingsIn(text: string, field?: string): Finding[] {
    return [
      ...this.#recognisedIn(text, field),
      ...this.#likelyIn(text),
      ...this.#randomIn(text, field),
    ];
  }

  /** Says that a text came from a store of secrets. Call it before `study`. */
  noteStore(raw: string): void {
    this.#storeTexts.add(stripAnsi(raw));
  }

  /** What goes from public output alone, though nothing names it a secret. */
  #likelyIn(text: string): Finding[] {
    if (!this.#policy.sharing) return [];
    const stored = storedValues(text, this.#storeTexts.has(text));
    return this.#withoutExempt(text, [...stored, ...passwordsNearby(text)]);
  }

  #randomIn(text: string, field?: string): Finding[] {
    return this.#policy.sharing ? this.#withoutExempt(text, [...randomTokens(text, field)]) : [];
  }

  #recognisedIn(text: string, field = ''): Finding[] {
    if (!this.#policy.enabled) return [];
    const findings = secretField(field, text);
    const rules = CONTEXT.test(text) ? SECRET_RULES : [providerTokens];
    for (const rule of rules) {
      for (const finding of rule(text)) findings.push(finding);
    }
    for (const pattern of this.#customPatterns) {
      for (const finding of customMatches(text, pattern)) findings.push(finding);
    }
    return this.#withoutExempt(text, findings);
  }

  /** Says whether it found anything to remove. */
  study(raw: string, field?: string): boolean {
    const text = stripAnsi(raw);
    const findings = [...this.#recognisedIn(text, field), ...this.#likelyIn(text)];
    // A terminal's hyperlink hides its address in an escape sequence, which `redact` must drop.
    const hasFindings = findings.length > 0 || (text !== raw && keepAnsiStyles(raw) !== raw);
    this.#hasFindings ||= hasFindings;

    for (const { start, end, kind } of findings) {
      const value = text.slice(start, end);
      if (kind === 'custom' || !isDistinctive(value)) continue;
      // A value may have reached too far, as in `TOKEN=… npm start`.
      const tokens = value.split(/\s+/).filter(looksGenerated).filter(isDistinctive);
      for (const spelling of [value, ...tokens].flatMap(spellingsOf)) {
        if (!this.#knownSecrets.has(spelling)) this.#knownSecrets.set(spelling, kind);
      }
    }
    if (this.#policy.sharing) this.#learnIdentities(identitiesIn(text));
    this.#learnedFinders = undefined;
    return hasFindings;
  }

  /** Whether a text holds a secret that was recognised in another. */
  holdsLearned(raw: string): boolean {
    return this.#learnedIn(stripAnsi(raw)).length > 0;
  }

  redact(raw: string, field?: string, onRemove: (kind: string) => void = () => undefined): string {
    if (!this.#policy.enabled) return raw;
    // Colour codes can sit inside a secret, so a text that has a secret loses its colours.
    const text = stripAnsi(raw);
    const findings = [...this.#learnedIn(text), ...this.findingsIn(text, field)];
    if (findings.length > 0) return replaced(text, findings, onRemove);
    return text === raw ? raw : keepAnsiStyles(raw);
  }

  #learnIdentities(identities: readonly Identity[]): void {
    for (const one of identities) this.#identities.set(`${one.kind} ${one.name}`, one);
  }

  /** Finds the secrets that are known from other texts, and in what is shared, personal details. */
  #learnedIn(text: string): Finding[] {
    if (!this.#learnedFinders) {
      this.#learnedFinders = [literalFinder(this.#knownSecrets)];
      if (this.#policy.learned) this.#learnedFinders.push(finderOf(this.#policy.learned));
      if (this.#policy.sharing) {
        this.#learnedFinders.push(identityFinder([...this.#identities.values()]));
      }
    }
    const findings = this.#learnedFinders.flatMap((find) => [...find(text)]);
    return this.#withoutExempt(text, findings);
  }

  /** Leaves alone the user's exceptions, and the marks of an earlier redaction. */
  #withoutExempt(text: string, findings: Finding[]): Finding[] {
    // Most texts have no findings. Not searching them for marks takes a tenth off redaction.
    if (findings.length === 0) return findings;
    const exemptTo = matchEnds(text, this.#exemptPatterns);
    return findings.filter(({ start, end }) => end > (exemptTo.get(start) ?? 0));
  }
}
