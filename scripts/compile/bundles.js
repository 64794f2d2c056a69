import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { LIB, ROOT } from './stamp.js';

/** Classic scripts, since browsers refuse modules on pages that are opened from disk. @type {import('esbuild').BuildOptions} */
export const BROWSER_BUILD = {
  absWorkingDir: ROOT,
  entryPoints: ['src/site/client/bundles/*.ts'],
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

const PUBLIC_TYPES = 'export/json-shapes/public-types.ts';

/** The library's types stand in two files that import nothing else, so each can be declared on its own. */
export async function writeDeclarations() {
  const { default: typescript } = await import('typescript');
  mkdirSync(LIB, { recursive: true });
  for (const path of ['index.ts', PUBLIC_TYPES]) {
    const { outputText } = typescript.transpileDeclaration(
      readFileSync(join(ROOT, 'src', path), 'utf8'),
      {},
    );
    writeFileSync(
      join(LIB, `${basename(path, '.ts')}.d.ts`),
      outputText.replaceAll(PUBLIC_TYPES, 'public-types.js'),
    );
  }
}
