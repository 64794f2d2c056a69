const PERMISSIVE = [
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'CC0-1.0',
  'ISC',
  'MIT',
  'MIT-0',
  'Python-2.0',
  'PSF-2.0',
];
const WEAK_COPYLEFT = ['CC-BY-4.0', 'LGPL-3.0-or-later', 'MPL-2.0'];

/**
 * @param {string} expression Such as `(MIT OR Apache-2.0)`.
 * @param {string[]} accepted
 * @returns {boolean}
 */
function satisfies(expression, accepted) {
  const choices = expression.replace(/[()]/g, '').split(' OR ');
  return choices.some((choice) => choice.split(' AND ').every((name) => accepted.includes(name)));
}

/**
 * For whatever is installed with Scrollback, or bundled into it.
 * @param {string} licence
 * @returns {boolean}
 */
export function isPermissive(licence) {
  return satisfies(licence, PERMISSIVE);
}

/**
 * For tools that only build or test it.
 * @param {string} licence
 * @returns {boolean}
 */
export function suitsTools(licence) {
  return satisfies(licence, [...PERMISSIVE, ...WEAK_COPYLEFT]);
}
