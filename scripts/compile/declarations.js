import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import typescript from 'typescript';
import { LIB, ROOT } from './stamp.js';

/** The package's types need no other file of ours, so each of these is declared on its own. */
const DECLARED = [
  'index.ts',
  'astro.ts',
  'export/json-shapes/public-types.ts',
  'astro-loader/loader-types.ts',
];
const RELATIVE_IMPORT = /from '\.[^']*\/([\w-]+)\.ts'/g;

/** Writes them side by side in `lib/`. */
export function writeDeclarations() {
  mkdirSync(LIB, { recursive: true });
  for (const path of DECLARED) {
    const source = readFileSync(join(ROOT, 'src', path), 'utf8');
    const { outputText } = typescript.transpileDeclaration(source, {});
    const declarations = outputText.replace(RELATIVE_IMPORT, "from './$1.js'");
    writeFileSync(join(LIB, `${basename(path, '.ts')}.d.ts`), declarations);
  }
}
