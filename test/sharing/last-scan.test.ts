import { expect, test } from 'vitest';
import { secretsInFile } from '../../src/publish/last-scan.ts';

const POLICY = { enabled: true, patterns: [], words: [], allow: [] };
const TAIL = 'aB3'.repeat(12);

const secretsIn = (markup) => secretsInFile('sessions/a/index.html', Buffer.from(markup), POLICY);

test.each([
  ['split over inline tags', `<p>ghp<em>_</em><strong><code>${TAIL}</code></strong></p>`],
  ['split over coloured code', `<span class="k">ghp_</span><span class="s">${TAIL}</span>`],
  ['split by a comment', `ghp_<!-- -->${TAIL}`],
  ['written with entities', `ghp&lowbar;&#x61;${TAIL}`],
  ['in a link', `<a href="https://a.example/?a=1&amp;t=ghp_${TAIL}">here</a>`],
  ['in any other attribute', `<img alt='a > ghp_${TAIL}'>`],
  ['in a comment', `<!-- ghp_${TAIL} -->`],
  ['in a script of data', `<script type="application/json">"ghp_${TAIL}"</script>`],
  ['in a template', `<template><p>ghp_${TAIL}</p></template>`],
  ['shown without scripts', `<noscript>ghp<b>_</b>${TAIL}</noscript>`],
  ['in the title', `<title>ghp_${TAIL}</title>`],
])('the last scan finds a token %s', (_case, markup) => {
  expect(secretsIn(markup)).toEqual(['github-token']);
});

test.each([
  ['two paragraphs', `<p>ghp_</p><p>${TAIL}</p>`],
  ['two cells of a row', `<b>ghp_</b><span class="path">${TAIL}</span>`],
  ['a chip', 'DB_PASSWORD=<span class="redacted">redacted: password</span>'],
  ['an embedded image', `<img src="data:image/png;base64,/ghp_${TAIL}">`],
])('the last scan sees no secret in %s', (_case, markup) => {
  expect(secretsIn(markup)).toEqual([]);
});
