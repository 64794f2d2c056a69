import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LIB, ROOT } from './stamp.js';

/** Astro's command refuses Node 20, but its JavaScript API runs there. */
export async function loadAstro() {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  process.env.ASTRO_DISABLE_UPDATE_CHECK = 'true';
  return import('astro');
}

/** Compiles the templates, with all that they import, and the style sheet. */
export async function compileRenderer() {
  const { build } = await loadAstro();
  await build({
    root: ROOT,
    logLevel: 'error',
    vite: { ssr: { noExternal: true }, build: { sourcemap: Boolean(process.env.SOURCE_MAPS) } },
  });

  const built = join(ROOT, '.cache/astro');
  const sheet = readdirSync(join(built, 'client/_astro')).find((name) => name.endsWith('.css'));
  if (!sheet) throw new Error('Astro emitted no style sheet.');
  cpSync(join(built, 'server'), join(LIB, 'renderer'), { recursive: true });
  cpSync(join(built, 'client/_astro', sheet), join(LIB, 'assets/site.css'));
  cpSync(join(ROOT, 'public'), join(LIB, 'assets'), { recursive: true });
}
