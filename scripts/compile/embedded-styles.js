import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import postcss from 'postcss';
import { LIB } from './stamp.js';

/** The element around a session that `scrollback/astro` has rendered. */
const WRAPPER = '.scrollback';
const WHOLE_PAGE = /^(?::root|:host|html|body)(?![\w-])/;

/** @param {string} selector */
function withinWrapper(selector) {
  return WHOLE_PAGE.test(selector)
    ? selector.replace(WHOLE_PAGE, WRAPPER)
    : `${WRAPPER} ${selector}`;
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
  writeFileSync(join(LIB, 'astro.css'), sheet.toString());
}
