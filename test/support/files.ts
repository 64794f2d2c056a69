import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** A new, empty folder that is removed after the test file. */
export function scratch() {
  return mkdtempSync(join(process.env.TEST_SANDBOX, 't-'));
}

/** Writes `{ 'relative/path': content }` under a folder, and returns the folder. */
export function writeTree(files, root = scratch()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** The files under a folder, sorted, with forward slashes. */
export function listTree(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}
