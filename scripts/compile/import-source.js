import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from './stamp.js';

/**
 * Imports a TypeScript module into a script. Node 20 cannot do that itself.
 * @param {string} path From `src/`.
 * @returns {Promise<unknown>}
 */
export async function importSource(path) {
  const outfile = join(ROOT, '.cache', `${path.replace(/\W/g, '-')}.mjs`);
  await build({
    entryPoints: [join(ROOT, 'src', path)],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return /** @type {Promise<unknown>} */ (import(pathToFileURL(outfile).href));
}
