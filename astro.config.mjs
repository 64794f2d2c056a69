import mdx from '@astrojs/mdx';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig, passthroughImageService } from 'astro/config';

/**
 * Compiles the templates to a module that renders any page on request. `scrollback build` calls it
 * for each page that is out of date, and writes static files, so neither Astro nor a server is
 * needed afterwards.
 * @type {import('astro').AstroIntegration}
 */
const renderer = {
  name: 'scrollback-renderer',
  hooks: {
    'astro:config:done': ({ setAdapter }) => {
      setAdapter({
        name: 'scrollback-renderer',
        entrypointResolution: 'auto',
        serverEntrypoint: new URL('src/renderer-entry.ts', import.meta.url),
        supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
      });
    },
  },
};

export default defineConfig({
  output: 'server',
  adapter: renderer,
  outDir: '.cache/astro',
  cacheDir: '.cache/astro-cache',
  integrations: [mdx()],
  image: { service: passthroughImageService() },
  markdown: { syntaxHighlight: false },
  devToolbar: { enabled: false },
  server: { host: '127.0.0.1' },
  vite: { plugins: [tailwindcss()] },
});
