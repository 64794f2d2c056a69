import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundledLanguages } from 'shiki/langs';
import { importSource } from './import-source.js';
import { LIB } from './stamp.js';

/** Writes each grammar as a script that both the build and the browser read. */
export async function compileLanguages() {
  const { GRAMMARS } = /** @type {typeof import('../../src/model/languages.ts')} */ (
    await importSource('model/languages.ts')
  );
  const { dataScript } = /** @type {typeof import('../../src/model/data-script.ts')} */ (
    await importSource('model/data-script.ts')
  );
  const folder = join(LIB, 'assets/languages');
  mkdirSync(folder, { recursive: true });
  for (const name of GRAMMARS) {
    const { default: grammars } = await bundledLanguages[/** @type {keyof typeof bundledLanguages} */ (name)]();
    // The languages that one can embed would multiply its size, and seldom appear in a snippet.
    const own = grammars
      .filter((grammar) => grammar.name === name)
      .map((grammar) => ({ ...grammar, embeddedLangs: [], embeddedLangsLazy: [] }));
    writeFileSync(join(folder, `${name}.js`), dataScript(own));
  }
}
