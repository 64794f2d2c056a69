import { join } from 'node:path';
import { withCatalog, openCatalog } from '../catalog/open.ts';
import { sampleInput } from '../catalog/sample.ts';
import { rootFrom } from '../model/site-urls.ts';
import type { PageLocals } from '../views/site.ts';
import { buildSite } from './build.ts';
import { siteFacts } from './facts.ts';
import { openSite } from './open-site.ts';
import { routeOf } from './renderer.ts';

interface SampleSite {
  out: string;
  /** What Astro's development server needs to render a URL, when that is a page. */
  pageAt: (url: string) => { route: string; locals: PageLocals } | undefined;
}

/** For `npm run dev`. Everything is written under `scratch`. */
export async function openSampleSite(scratch: string): Promise<SampleSite> {
  const { input, settings } = await sampleInput(scratch);
  const [out, now, options] = [join(scratch, 'site'), Date.now(), { settings, policy: settings.redact }];
  await withCatalog(input, options, (catalog) => buildSite(catalog, { out, now }));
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
