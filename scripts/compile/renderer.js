import { cpSync, readdirSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { LIB, ROOT } from './stamp.js';

/** Astro's command refuses Node 20, but its JavaScript API runs there. */
export async function loadAstro() {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.ASTRO_DISABLE_UPDATE_CHECK = 'true';
  return import('astro');
}

const BUILT = join(ROOT, '.cache/astro');
export const TEMPLATES_ENTRY = join(BUILT, 'server/entry.mjs');

/**
 * Whether a file is a TypeScript module in one of the folders of `src/`.
 * @param {string} path
 */
function isSharedModule(path) {
  return path.endsWith('.ts') && dirname(path).startsWith(join(ROOT, 'src') + sep);
}

/**
 * Leaves our own modules for `compileCommand` to bundle. With a copy of its own, the renderer would
 * throw errors of classes that the command does not know.
 * @type {import('rolldown').Plugin}
 */
const sharedCode = {
  name: 'shared-code',
  resolveId: {
    order: 'pre',
    handler(source, importer = '') {
      if (/^zod(?:\/|$)/.test(source)) return { id: source, external: true };
      const id = resolve(dirname(importer), source);
      return isSharedModule(id) ? { id, external: 'absolute' } : undefined;
    },
  },
};

/**
 * Compiles the templates to `TEMPLATES_ENTRY`, and the style sheet.
 * @returns {Promise<string[]>} The files that were bundled.
 */
export async function compileRenderer() {
  /** @type {string[]} */
  const bundled = [];
  /** @type {import('rolldown').Plugin} */
  const listBundled = {
    name: 'list-bundled',
    renderChunk: (_code, chunk) => void bundled.push(...chunk.moduleIds),
  };

  const { build } = await loadAstro();
  await build({
    root: ROOT,
    logLevel: 'error',
    vite: { plugins: [sharedCode, listBundled], ssr: { noExternal: true } },
  });

  const sheet = readdirSync(join(BUILT, 'client/_astro')).find((name) => name.endsWith('.css'));
  if (!sheet) throw new Error('Astro emitted no style sheet.');
  cpSync(join(BUILT, 'client/_astro', sheet), join(LIB, 'assets/site.css'));
  cpSync(join(ROOT, 'public'), join(LIB, 'assets'), { recursive: true });
  return bundled;
}
