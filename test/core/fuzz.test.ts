import fc from 'fast-check';
import { expect, test } from 'vitest';
import { screenTextFormat } from '../../src/agents/claude-code/formats/screen-text.ts';
import { splitTags } from '../../src/agents/claude-code/records/tags.ts';
import { dialogueFormat } from '../../src/agents/plain-text/dialogue.ts';
import { jsonLinesFormat } from '../../src/agents/shared/json-lines.ts';
import { redactValue } from '../../src/redact/walk.ts';
import { indexWords, queryWords } from '../../src/search/index-words.ts';
import { findMatches, parseQuery } from '../../src/search/query.ts';
import { createMarkdown } from '../../src/site/markup/markdown.ts';
import { createPromptRenderer } from '../../src/site/markup/prompt.ts';
import { renderTerminal } from '../../src/site/markup/terminal.ts';

const WORD = Symbol('a typed word');
const TYPED_WORDS = /word\d+x/g;

function holds(...arbitrariesAndCheck) {
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: 7, numRuns: 1000 });
}

/** Text made of some pieces and of random characters. Each `WORD` becomes a word of its own. */
function textOf(...pieces) {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 3 }) },
  );
  return fc
    .array(piece, { maxLength: 24, size: 'max' })
    .map((chosen) => chosen.map((one, place) => (one === WORD ? `word${place}x` : one)).join(''));
}

function wordsIn(text) {
  return text.match(TYPED_WORDS) ?? [];
}

test('the whole records on both sides of a torn one are recovered, and nothing else', () => {
  const record = fc.record(
    { parentUuid: fc.constant(null), type: fc.constant('user'), text: textOf('{', '}', '"', '\\') },
    { noNullPrototype: true },
  );
  const parser = jsonLinesFormat((value) => 'parentUuid' in value).parser('a.jsonl');
  holds(record, record, record, fc.nat(), (first, middle, last, cut) => {
    const whole = JSON.stringify(middle);
    const torn = whole.slice(0, cut % whole.length);
    const text = JSON.stringify(first) + torn + JSON.stringify(last);
    const recovered = parser.read({ number: 1, text, ended: true }).filter((one) => 'value' in one);
    expect(recovered.map(({ value }) => value)).toEqual([first, last]);
  });
});

test('words outside a well-formed reminder survive, in order, whatever tags surround them', () => {
  const reminder = ['<system-reminder>', '</system-reminder>'];
  const commandArgs = ['<command-args>', '</command-args>'];
  holds(textOf(WORD, ...reminder, ...commandArgs, '\n'), (text) => {
    const typed = wordsIn(text.replace(/<system-reminder>.*?<\/system-reminder>/gs, ''));
    const { tags, rest } = splitTags(text);
    // A command's arguments are typed too, and are shown.
    const args = tags.filter(({ name }) => name === 'command-args').map(({ body }) => body);
    const shown = wordsIn([...args, rest].join(' '));
    expect(shown.filter((word) => typed.includes(word))).toEqual(typed);
  });
});

test.each([
  { name: 'a dialogue', format: dialogueFormat, start: '' },
  // What comes before the first prompt is the banner, or the user's shell.
  { name: 'the text of a screen', format: screenTextFormat, start: '❯ Go\n' },
])('every word of $name survives, once and in order', ({ format, start }) => {
  const marks = ['\n', '\n● ', '\n  ⎿ ', '\n> ', '\n❯ ', '\nHuman: ', '\nAssistant: ', '\n```'];
  holds(textOf(WORD, WORD, WORD, ...marks, 'Bash(', ')', '/cost '), (text) => {
    const parser = format.parser('a.txt');
    const lines = (start + text).split('\n');
    const messages = lines.flatMap((line, index) => parser.read({ number: index + 1, text: line }));
    const contents = [...messages, ...parser.end()].flatMap((message) => message.contents);
    expect(wordsIn(JSON.stringify(contents))).toEqual(wordsIn(text));
  });
});

const QUERY_PIECES = ['"', ' ', '\\', '(', '*', '潮汐', 'useEffect', 'a/b.ts'];

test('a query asks for every word that was typed, and only for words that its text has', () => {
  holds(textOf(...QUERY_PIECES), textOf(...QUERY_PIECES), (before, after) => {
    const text = `${before} heron ${after}`;
    const asked = queryWords(parseQuery(text));
    const indexed = indexWords(text);
    const isIndexed = (word) => indexed.some((held) => held.startsWith(word));
    expect(asked).toContain('heron');
    expect(asked.filter((word) => !isIndexed(word))).toEqual([]);
  });
});

test('a word is found at its exact place, whatever surrounds it', () => {
  holds(textOf(...QUERY_PIECES), textOf(...QUERY_PIECES), (before, after) => {
    const text = `${before} Heron ${after}`;
    const matches = findMatches(text, parseQuery('heron'));
    expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(['Heron']);
  });
});

test('no surroundings save any part of a token from redaction', () => {
  const token = ['ghp', 'aB3'.repeat(12)].join('_');
  const policy = { enabled: true, patterns: [], words: [], allow: [] };
  const noise = textOf('\x1b[31m', '\\n', '"', 'password=', '://', '@', '\n');
  holds(noise, noise, (before, after) => {
    const redacted = redactValue(before + token + after, policy);
    expect(redacted).toContain('⟦redacted:');
    expect(redacted).not.toContain('aB3');
  });
});

test.each([
  { name: 'a reply', render: createMarkdown() },
  { name: 'a prompt', render: createPromptRenderer() },
  { name: 'terminal output', render: (text) => renderTerminal(text, false) },
])('no text of $name becomes markup, and no word of it is lost', ({ render }) => {
  const tags = ['<script>', '<img src=x onerror=y>'];
  const links = ['](', '![', '[', ')', 'javascript:', 'https://a.b/'];
  const marks = ['"', '`', '```', '\n', '|', '\x1b[31m', '⟦redacted:'];
  holds(textOf(WORD, WORD, ...tags, ...links, ...marks), (text) => {
    const html = render(text);
    const withoutLabels = html.replace(/ (title|aria-label)="[^"]*"/g, '');
    expect(withoutLabels).not.toMatch(/<script|<img|href="(?!https?:|mailto:)|<[^>]* on\w+=/);
    // A fence's language and a local image's address are not shown, so they need not survive.
    const said = wordsIn(text.replace(/```.*/g, '').replace(/!\[.*\]\(.*?\)/gs, ''));
    expect(wordsIn(html)).toEqual(expect.arrayContaining(said));
  });
});
