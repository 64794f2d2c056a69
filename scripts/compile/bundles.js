import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { LIB, ROOT } from './stamp.js';

/** Classic scripts, since browsers refuse modules on pages that are opened from disk. @type {import('esbuild').BuildOptions} */
export const BROWSER_BUILD = {
  absWorkingDir: ROOT,
  entryPoints: ['src/client/entries/*.ts'],
  outdir: join(LIB, 'assets'),
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2022',
};

/** @returns {Promise<string[]>} The files that were bundled. */
export async function compileBrowser() {
  const { metafile } = await build({ ...BROWSER_BUILD, metafile: true });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return inputs.map((path) => join(ROOT, path));
}

/** The library's types stand in two files that import nothing else, so each can be declared on its own. */
export async function writeDeclarations() {
  const { default: typescript } = await import('typescript');
  mkdirSync(LIB, { recursive: true });
  for (const name of ['index', 'public-types']) {
    const { outputText } = typescript.transpileDeclaration(readFileSync(join(ROOT, `src/${name}.ts`), 'utf8'), {});
    writeFileSync(join(LIB, `${name}.d.ts`), outputText.replaceAll('public-types.ts', 'public-types.js'));
  }
}
