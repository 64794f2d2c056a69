import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { context } from 'esbuild';
import sirv from 'sirv';
import { BROWSER_BUILD } from './compile/bundles.js';
import { importSource } from './compile/import-source.js';
import { loadAstro } from './compile/renderer.js';
import { ensureCompiled, ROOT } from './compile/stamp.js';

// Serves the sample. Templates, styles and browser scripts reload when they change. The data and
// the search index come from one build at the start.

await ensureCompiled();
const scratch = mkdtempSync(join(tmpdir(), 'scrollback-dev-'));
const { openSampleSite } = /** @type {typeof import('../src/dev.ts')} */ (
  await importSource('dev.ts')
);
const { out, pageAt } = await openSampleSite(scratch);
const bundler = await context({ ...BROWSER_BUILD, outdir: join(out, 'assets'), minify: false });
await bundler.watch();

/** @type {import('astro').AstroIntegration} */
const sample = {
  name: 'scrollback-sample',
  hooks: {
    'astro:server:setup': ({ server }) => {
      const files = sirv(out, { dev: true, extensions: [] });
      server.middlewares.use((request, response, next) => {
        const page = pageAt(request.url ?? '/');
        if (!page) {
          files(request, response, next);
          return;
        }
        // Astro renders the page, with the data that a build would hand to it.
        Object.assign(request, {
          url: page.route,
          originalUrl: page.route,
          [Symbol.for('astro.locals')]: page.locals,
        });
        next();
      });
    },
  },
};

const { dev } = await loadAstro();
await dev({ root: ROOT, integrations: [sample] });
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit());
