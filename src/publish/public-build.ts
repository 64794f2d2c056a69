import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { dataPaths } from '../config/locations.ts';
import { SITE_MARKER } from '../session/site-urls.ts';
import { type BuildOptions, buildSite, type BuiltSite } from '../site/build/build.ts';
import { inspectFolder, listFiles, SiteFolder, type Written } from '../site/build/output.ts';
import { type Leak, leakError, secretsInFile } from './last-scan.ts';

/** Builds in an empty staging folder, and fills `out` only once every file has been scanned. */
export async function buildPublicSite(catalog: Catalog, options: BuildOptions): Promise<BuiltSite> {
  inspectFolder(options.out, 'public');
  const staging = join(dataPaths(catalog.settings.data_dir).cache, 'staging');
  rmSync(staging, { recursive: true, force: true });
  try {
    const built = await buildSite(catalog, { ...options, out: staging });
    const paths = listFiles(staging).filter((path) => path !== SITE_MARKER);
    const read = (path: string): Buffer => readFileSync(join(staging, path));

    const leaks: Leak[] = [];
    for (const [index, path] of paths.entries()) {
      options.progress?.('Scanning', index + 1, paths.length);
      for (const kind of secretsInFile(path, read(path), catalog.policy)) {
        leaks.push({ path, kind });
      }
    }

    const folder = new SiteFolder(options.out, 'public');
    if (leaks.length > 0) {
      // An earlier build there may hold the same secret.
      if (existsSync(options.out)) folder.sweep(new Set(), new Set(paths));
      throw leakError(leaks);
    }
    folder.mark();
    const tally: Written = { files: {}, written: 0 };
    for (const path of paths) folder.write(path, read(path), tally);
    folder.sweep(new Set(paths), new Set());
    return { ...built, written: tally.written, removed: folder.removed };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
