import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SITE_POLICY } from '../site/browser-data/content-policy.ts';

/** No name in it begins with a dot, so it cannot lead out of the site's folder. */
const PAGE_PATH = /^(?:\/\w[\w.-]*)+\.html$/;
const POLICY_ATTRIBUTE = /(<meta http-equiv="Content-Security-Policy" content=")[^"]*/;

/** A page with the script that listens for rebuilds, and a policy that lets it connect. */
export async function readLivePage(folder: string, path: string): Promise<string | undefined> {
  if (!PAGE_PATH.test(path)) return undefined;
  const page = await readFile(join(folder, path), 'utf8').catch(() => undefined);
  return page
    ?.replace(POLICY_ATTRIBUTE, `$1${SITE_POLICY}; connect-src 'self'`)
    .replace('</head>', '<script defer src="/assets/live.js"></script></head>');
}
