import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isPermissive } from './licences.js';
import { ROOT } from './stamp.js';

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string} [license]
 * @property {string | { name: string }} [author]
 */

/** The folder of the innermost package on a path, as in `node_modules/a/node_modules/@b/c`. */
const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const RULE = '-'.repeat(80);

/** @param {string} file @returns {string[]} */
function packageFolderOf(file) {
  // A bundler's own helpers have made-up names, which begin with a zero byte.
  if (file.startsWith('\0')) return [];
  const [folder] = PACKAGE_FOLDER.exec(relative(ROOT, file).replaceAll('\\', '/')) ?? [];
  return folder ? [join(ROOT, folder)] : [];
}

/** @param {string} folder @returns {string} */
function noticeOf(folder) {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const { name, version, author, license = 'no licence' } = /** @type {Manifest} */ (manifest);
  if (!isPermissive(license)) {
    throw new Error(`${name} is under ${license}, and may not be bundled.`);
  }
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const holder = (typeof author === 'object' ? author.name : author) ?? `the authors of ${name}`;
  const withoutText = `Copyright ${holder}. Its terms are at https://spdx.org/licenses/${license}.html`;
  return `${RULE}\n${name}@${version} (${license})\n\n${texts.join('\n\n') || withoutText}\n`;
}

/**
 * Writes the licence notices of the packages that some bundled files came from.
 * @param {string} path
 * @param {string[]} bundled
 */
export function writeNotices(path, bundled) {
  const folders = new Set(bundled.flatMap(packageFolderOf));
  const notices = new Set([...folders].map(noticeOf));
  writeFileSync(
    path,
    ['Scrollback includes code from these packages.\n', ...[...notices].sort()].join('\n'),
  );
}
