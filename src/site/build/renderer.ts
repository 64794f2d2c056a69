import { pathToFileURL } from 'node:url';
import { packagePaths } from '../../base/package-paths.ts';
import { rootFrom } from '../../session/site-urls.ts';
import type { PageLocals, Site } from '../views/site.ts';

interface AstroApp {
  render(
    request: Request,
    options: { locals: PageLocals & { failure: { error?: unknown } } },
  ): Promise<Response>;
}

export type Render = (path: string, extras?: Partial<PageLocals>) => Promise<Buffer>;

/** The route that renders a file of the site. */
export function routeOf(path: string): string {
  return `/${path.replace(/^index\.html$|\.html$/, '')}`;
}

/** Loads the templates, which were compiled once, to render any number of pages. */
async function loadApp(): Promise<AstroApp> {
  const templates = (await import(pathToFileURL(packagePaths.templates).href)) as { app: AstroApp };
  return templates.app;
}

export function createRenderer(site: Site): Render {
  let loading: Promise<AstroApp> | undefined;
  const rendered: PageLocals['rendered'] = new Map();
  return async (path, extras) => {
    loading ??= loadApp();
    const app = await loading;
    const failure: { error?: unknown } = {};
    const locals = { site, path, root: rootFrom(path), rendered, failure, ...extras };
    const response = await app.render(new Request(`http://localhost${routeOf(path)}`), { locals });
    if (response.status !== 200) {
      throw failure.error instanceof Error
        ? failure.error
        : new Error(`${path} could not be rendered.`);
    }
    return Buffer.from(await response.arrayBuffer());
  };
}
