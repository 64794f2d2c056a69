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

const holds = (...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: 400 });
const soup = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'grapheme', maxLength: 3 })), {
      maxLength: 24,
    })
    .map((all) => all.join(''));

test('a whole record is recovered after any torn one', () => {
  const record = fc.record(
    { parentUuid: fc.constant(null), type: fc.constant('user'), text: soup('{', '}', '"', '\\') },
    { noNullPrototype: true },
  );
  const parser = jsonLinesFormat((value) => 'parentUuid' in value).parser('a.jsonl');
  holds(record, record, fc.nat(), (torn, whole, cut) => {
    const text =
      JSON.stringify(torn).slice(0, cut % JSON.stringify(torn).length) + JSON.stringify(whole);
    expect(parser.read({ number: 1, text, ended: true }).at(-1).value).toEqual(whole);
  });
});

test('typed words survive whatever tags stand around them', () => {
  holds(
    soup('<system-reminder>', '</system-reminder>', '<command-args>', '</command-args>', '\n'),
    (noise) => {
      expect(splitTags(`keep ${noise}`).rest).toContain('keep');
    },
  );
});

test('a text transcript never loses its last prompt', () => {
  const noise = soup('\n', '● ', '⎿ ', '> ', 'Human: ', 'Assistant: ', 'Bash(', ')');
  holds(
    noise,
    fc.constantFrom([dialogueFormat, 'Human: keep'], [screenTextFormat, '❯ keep']),
    (before, [format, last]) => {
      const parser = format.parser('a.txt');
      const records = `${before}\n\n${last}`
        .split('\n')
        .flatMap((text, index) => parser.read({ number: index + 1, text }));
      expect(JSON.stringify([...records, ...parser.end()])).toContain('keep');
    },
  );
});

test('any query parses, and asks only for words that its own text is indexed under', () => {
  holds(soup('"', ' ', '\\', '(', '*', '潮汐', 'useEffect', 'a/b.ts'), (text) => {
    const [terms, indexed] = [parseQuery(text), indexWords(text)];
    expect(findMatches(text, terms).every(({ start, end }) => start < end)).toBe(true);
    expect(
      queryWords(terms).filter((word) => !indexed.some((held) => held.startsWith(word))),
    ).toEqual([]);
  });
});

test('no surroundings hide a token from redaction', () => {
  const token = ['ghp', 'aB3'.repeat(12)].join('_');
  const noise = soup('\x1b[31m', '\\n', '"', 'password=', '://', '@', '\n');
  holds(noise, noise, (before, after) => {
    expect(
      redactValue(before + token + after, { enabled: true, patterns: [], words: [], allow: [] }),
    ).not.toContain(token);
  });
});

test('no text becomes markup', () => {
  const renderers = [
    createMarkdown(),
    createPromptRenderer(),
    (text) => renderTerminal(text, false),
  ];
  holds(
    soup(
      '<script>',
      '<img src=x onerror=y>',
      '](',
      '![',
      '[',
      'javascript:',
      'https://a.b/',
      '"',
      '`',
      '```',
      '\n',
      '|',
      '\x1b[31m',
      '⟦redacted:',
    ),
    (text) => {
      for (const render of renderers)
        expect(render(text).replace(/ (title|aria-label)="[^"]*"/g, '')).not.toMatch(
          /<script|<img|href="(?!https?:|mailto:)|<[^>]* on\w+=/,
        );
    },
  );
});
