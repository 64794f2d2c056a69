import { expect, test } from 'vitest';
import { createMarkdown } from '../../src/site/markup/markdown.ts';

const markdown = createMarkdown(undefined);
const link = (url, text) => `<a href="${url}" rel="noreferrer nofollow">${text}</a>`;

test.each([
  [
    '[the **tides**](https://a.example/t)',
    link('https://a.example/t', 'the <strong>tides</strong>'),
  ],
  ['https://a.example/t', link('https://a.example/t', 'https://a.example/t')],
  ['<https://a.example/t>', link('https://a.example/t', 'https://a.example/t')],
  ['[the chart](src/chart.ts)', '<span class="ref" title="src/chart.ts">the chart</span>'],
])('the words of %s are inside its element', (source, expected) => {
  expect(markdown(source).trim()).toBe(`<p>${expected}</p>`);
});
