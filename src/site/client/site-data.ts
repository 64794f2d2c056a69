import { ensure } from '../../base/collections.ts';
import { DATA_RECEIVER } from '../../base/data-script.ts';
import { SESSION_LIST_FILE, type SessionList } from '../browser-data/session-list.ts';

interface DataScript extends HTMLScriptElement {
  received?: unknown;
}

/** Gives a value to whoever loaded the running script. */
export function handOver(value: unknown): void {
  (document.currentScript as DataScript).received = value;
}

// A data script calls this global function with its value.
Object.assign(window, { [DATA_RECEIVER]: handOver });

// Each bundle on a page has its own copy of this module, and they must share what has been loaded.
const shared = window as { scrollbackRequests?: Map<string, Promise<unknown>> };
shared.scrollbackRequests ??= new Map();
const requests = shared.scrollbackRequests;

/** Forgets what was loaded, because the site has been built again. */
export function forgetLoaded(): void {
  requests.clear();
}

/** A URL that works from this page, given one relative to the site's root. */
export function siteUrl(path: string): string {
  const { root = '' } = document.documentElement.dataset;
  return root + path;
}

/** The name of this page's file in its folder. */
export function ownFileName(): string {
  return location.pathname.split('/').at(-1) || 'index.html';
}

function runScript(url: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script: DataScript = document.createElement('script');
    script.src = url;
    script.addEventListener('load', () => {
      resolve(script.received);
      script.remove();
    });
    script.addEventListener('error', () => {
      // A later request tries again.
      requests.delete(url);
      reject(new Error(`${url} is missing from this site.`));
    });
    document.head.append(script);
  });
}

/** Runs a classic script once, and gives the value that it handed over, if any. */
export function loadScript<Value = undefined>(url: string): Promise<Value> {
  return ensure(requests, url, () => runScript(url)) as Promise<Value>;
}

export function loadSessionList(): Promise<SessionList> {
  return loadScript<SessionList>(siteUrl(SESSION_LIST_FILE));
}
