import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import postcss from 'postcss';
import { LIB } from './stamp.js';

/** The element around a session that `scrollback/astro` has rendered. */
const WRAPPER = '.scrollback';
/** Twice the class, so that our rules win over such rules of that page as `.prose pre`. */
const INSIDE = WRAPPER + WRAPPER;
/** No weight at all, so that any rule of that page can change the box, or a colour's variable. */
const ITSELF = `:where(${WRAPPER})`;
const WHOLE_PAGE = /^(?::root|:host|html|body)(?![\w-])/;

/** That page's rules for elements would mix with ours, as dark `pre` with our dark code colours. */
const RESET = `${INSIDE} *{all:revert}`;
const BOX = `${ITSELF}{padding:0 1rem 1rem;border:1px solid var(--color-line);border-radius:.5rem}`;

/** @param {string} selector */
function withinWrapper(selector) {
  if (!WHOLE_PAGE.test(selector)) return `${INSIDE} ${selector}`;
  const rest = selector.replace(WHOLE_PAGE, '');
  return rest === '' ? ITSELF : INSIDE + rest;
}

/** Writes `astro.css`: the site's style sheet, changed so that it can go in someone else's page. */
export function writeEmbeddedStyles() {
  const sheet = postcss.parse(readFileSync(join(LIB, 'assets/site.css'), 'utf8'));
  // Any rule of that page would win over one of ours that is in a layer.
  sheet.walkAtRules('layer', (layer) => void layer.replaceWith(layer.nodes ?? []));
  // That page decides between light and dark.
  sheet.walkDecls('color-scheme', (declaration) => void declaration.remove());
  sheet.walkRules((rule) => {
    rule.selectors = rule.selectors.map(withinWrapper);
  });
  writeFileSync(join(LIB, 'astro.css'), RESET + sheet.toString() + BOX);
}
