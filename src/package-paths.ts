import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// This module is one folder below the package's root both as source and when bundled into lib/.
function compiled(path: string): string {
  return fileURLToPath(new URL(`../lib/${path}`, import.meta.url));
}

/** Written by `scripts/compile.js`. */
export const packagePaths = {
  assets: compiled('assets'),
  regexEngine: compiled('onig.wasm'),
  sample: compiled('sample'),
  sampleNotes: compiled('sample-notes'),
  templates: compiled('templates.js'),
  worker: compiled('worker.js'),
};

/** A hash of the source that was compiled. Anything cached by other code is out of date. */
export function productStamp(): string {
  return readFileSync(compiled('stamp'), 'utf8');
}
