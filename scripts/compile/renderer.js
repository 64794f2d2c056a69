import { cpSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LIB, ROOT } from './stamp.js';

/** Astro's command refuses Node 20, but its JavaScript API runs there. */
export async function loadAstro() {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.ASTRO_DISABLE_UPDATE_CHECK = 'true';
  return import('astro');
}

const BUILT = join(ROOT, '.cache/astro');
export const TEMPLATES_ENTRY = join(BUILT, 'server/entry.mjs');

/** The folders of `src/` that templates import and that the command has too. */
const SHARED = /[\\/]src[\\/](?:catalog|insights|markup|model|notes|reading|views)[\\/][\w\\/-]+\.ts$/;

/**
 * Leaves shared code for `compileCommand` to bundle, so that it is loaded and optimised only once.
 * @type {import('rolldown').Plugin}
 */
const sharedCode = {
  name: 'shared-code',
  resolveId: {
    order: 'pre',
    handler(source, importer = '') {
      if (/^zod(?:\/|$)/.test(source)) return { id: source, external: true };
      const id = resolve(dirname(importer), source);
      return SHARED.test(id.slice(ROOT.length - 1)) ? { id, external: 'absolute' } : undefined;
    },
  },
};

/** Compiles the templates to `TEMPLATES_ENTRY`, and the style sheet. */
export async function compileRenderer() {
  const { build } = await loadAstro();
  await build({
    root: ROOT,
    logLevel: 'error',
    vite: { plugins: [sharedCode], ssr: { noExternal: true } },
  });

  const sheet = readdirSync(join(BUILT, 'client/_astro')).find((name) => name.endsWith('.css'));
  if (!sheet) throw new Error('Astro emitted no style sheet.');
  cpSync(join(BUILT, 'client/_astro', sheet), join(LIB, 'assets/site.css'));
  cpSync(join(ROOT, 'public'), join(LIB, 'assets'), { recursive: true });
}
