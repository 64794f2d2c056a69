import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describePatch } from '../../src/agents/shared/tools/patch.ts';
import { applyRevision } from '../../src/insights/apply-revision.ts';
import { blame } from '../../src/insights/blame.ts';
import { differenceFrom, textsOf } from '../../src/site/browser-data/versions.ts';

const text = (lines) => `${lines.split('|').join('\n')}\n`;
const write = (lines) => ({ after: text(lines) });
const edit = (before, after, isEverywhere?) => ({
  replacements: [{ before, after, isEverywhere }],
});
const patch = (body) => {
  const context = { succeeded: true, relative: (path) => path };
  return describePatch(context, text(`*** Begin Patch|${body}|*** End Patch`)).revisions[0];
};

/** For each line, the position of the revision that wrote it, or "?". */
function origins(lines, revisions) {
  const steps = revisions.map((revision) => ({ isChange: true, isRewound: false, revision }));
  return blame(text(lines), steps)
    .map((step) => (step ? steps.indexOf(step) : '?'))
    .join('');
}

const ALPHA = 'alphas {|first();  // one|}';
const BRAVO = 'bravos {|second();|}';

test.each([
  ['a brace typed by hand', `${ALPHA}|${BRAVO}`, [write(ALPHA)], '00????'],
  ['a block copied by hand', `${ALPHA}|${ALPHA}`, [write(ALPHA)], '??????'],
  ['only a brace in common', BRAVO, [write(ALPHA)], '???'],
  [
    'a rewrite that keeps lines',
    `${ALPHA}|${BRAVO}`,
    [write(ALPHA), write(`${ALPHA}|${BRAVO}`)],
    '000111',
  ],
  [
    'a line written twice',
    'harbour',
    [write('harbour'), edit('harbour', 'x'), edit('x', 'harbour')],
    '2',
  ],
  [
    'a removed line typed again',
    'harbour|lantern',
    [write('harbour|lantern'), edit('lantern\n', '')],
    '0?',
  ],
  [
    'a moved line',
    'lantern|compass|harbour',
    [write('harbour|lantern|compass'), write('lantern|compass|harbour')],
    '00?',
  ],
  ['an edit within a line', 'top|const depth = fathoms;', [edit('metres', 'fathoms')], '?0'],
  ['an edit that fits twice', 'fathoms|fathoms', [edit('metres', 'fathoms')], '??'],
  ['a lone brace', ALPHA, [edit(']', '}')], '???'],
  ['an overwrite of who knows what', ALPHA, [{ ...write(ALPHA), isOverwrite: true }], '???'],
  [
    'patches to an unseen file',
    `${ALPHA}|${BRAVO}`,
    [
      patch('*** Update File: a|@@| }|+bravos {|+draft();|+}'),
      patch('*** Update File: a|@@| bravos {|-draft();|+second();'),
    ],
    '???010',
  ],
  ['a deleted file', ALPHA, [write(ALPHA), patch('*** Delete File: a')], '???'],
  [
    'a patch that adds a file',
    ALPHA,
    [patch('*** Add File: a|+alphas {|+first();  // one|+}')],
    '000',
  ],
])('%s', (_name, lines, revisions, expected) => {
  expect(origins(lines, revisions)).toBe(expected);
});

test.each([
  ['a\r\nb\r\n', edit('a\nb', 'a\n$&'), 'a\r\n$&\r\n'],
  ['a a', edit('a', 'b'), undefined],
  ['a a', edit('a', 'b', true), 'b b'],
  ['a\nb\n', patch('*** Update File: a|@@| a|-b|+c'), 'a\nc\n'],
  ['a\nb\n', { hunks: [{ oldStart: 1, newStart: 1, lines: ['-b', '+c'] }] }, undefined],
])('an edit of %j applies exactly or not at all', (before, revision, after) => {
  expect(applyRevision(before, revision)).toBe(after);
});

test('versions come back whole from their differences', () => {
  const anyText = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '🌊', '🌙') });
  fc.assert(
    fc.property(fc.array(anyText), (texts) => {
      const versions = texts.map((one, index) => ({
        name: '',
        difference: differenceFrom(texts[index - 1] ?? '', one),
      }));
      expect(textsOf({ versions })).toEqual(texts);
    }),
  );
});
