import { join } from 'node:path';
import { openCatalog, withCatalog } from './catalog/open.ts';
import { sampleInput } from './catalog/sample.ts';
import { siteExports } from './export/site-exports.ts';
import { rootFrom } from './session/site-urls.ts';
import { buildSite } from './site/build/build.ts';
import { siteFacts } from './site/build/facts.ts';
import { openSite } from './site/build/open-site.ts';
import { routeOf } from './site/build/renderer.ts';
import type { PageLocals } from './site/views/site.ts';

interface SampleSite {
  out: string;
  /** What Astro's development server needs to render a URL, when that is a page. */
  pageAt: (url: string) => { route: string; locals: PageLocals } | undefined;
}

/** For `npm run dev`. Everything is written under `scratch`. */
export async function openSampleSite(scratch: string): Promise<SampleSite> {
  const { input, settings } = await sampleInput(scratch);
  const out = join(scratch, 'site');
  const now = Date.now();
  const options = { settings, policy: settings.redact };
  await withCatalog(input, options, (catalog) =>
    buildSite(catalog, { out, now, exports: siteExports }),
  );
  const catalog = await openCatalog(input, options);
  const site = await openSite(catalog, await siteFacts(catalog), now);
  return {
    out,
    pageAt(url) {
      const path = new URL(url, 'http://localhost').pathname.slice(1) || 'index.html';
      return path.endsWith('.html')
        ? { route: routeOf(path), locals: { site, path, root: rootFrom(path) } }
        : undefined;
    },
  };
}
