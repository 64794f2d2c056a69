import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePaths } from '../base/package-paths.ts';
import { openBareSite } from '../site/build/open-site.ts';
import { createRenderer } from '../site/build/renderer.ts';
import { html, trusted } from '../site/markup/safe-html.ts';
import { SessionPages } from '../site/views/session/pages.ts';
import type { Exporter } from './exporter.ts';

function readAsset(name: string): string {
  return readFileSync(join(packagePaths.assets, name), 'utf8');
}

/** A Content-Security-Policy that lets a page run one inline script, and load nothing. */
function policyFor(script: string): string {
  const hash = createHash('sha256').update(script).digest('base64');
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    "base-uri 'none'",
  ].join('; ');
}

/** One file that loads nothing, from the site's own templates. */
export const htmlExporter: Exporter = {
  extension: 'html',
  joinsSessions: false,
  async *write(sessions, { catalog }) {
    const styles = readAsset('site.css');
    const script = readAsset('single-file.js');
    const standalone = {
      head: html`<style>${trusted(styles)}</style><script>${trusted(script)}</script>`,
      policy: policyFor(script),
    };
    const site = await openBareSite(catalog);
    for (const { summary, opened } of sessions) {
      const render = createRenderer({
        ...site,
        sessionPages: () => new SessionPages(site, summary, opened),
      });
      yield await render(`single-file/${summary.id}.html`, { standalone });
    }
  },
};
