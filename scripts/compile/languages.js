import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundledLanguages } from 'shiki/langs';
import { importSource } from './import-source.js';
import { LIB } from './stamp.js';

/**
 * Writes each grammar as a script that both the build and the browser read, and the engine with
 * which the build runs them.
 */
export async function compileLanguages() {
  const { GRAMMARS } = /** @type {typeof import('../../src/base/languages.ts')} */ (
    await importSource('base/languages.ts')
  );
  const { dataScript } = /** @type {typeof import('../../src/base/data-script.ts')} */ (
    await importSource('base/data-script.ts')
  );
  const folder = join(LIB, 'assets/languages');
  mkdirSync(folder, { recursive: true });
  copyFileSync(new URL(import.meta.resolve('shiki/onig.wasm')), join(LIB, 'onig.wasm'));
  for (const name of GRAMMARS) {
    const { default: grammars } =
      await bundledLanguages[/** @type {keyof typeof bundledLanguages} */ (name)]();
    // The languages that one can embed would multiply its size, and seldom appear in a snippet.
    const own = grammars
      .filter((grammar) => grammar.name === name)
      .map((grammar) => ({ ...grammar, embeddedLangs: [], embeddedLangsLazy: [] }));
    writeFileSync(join(folder, `${name}.js`), dataScript(own));
  }
}
