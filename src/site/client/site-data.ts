import { DATA_RECEIVER } from '../../base/data-script.ts';
import { SESSION_LIST_FILE, type SessionList } from '../browser-data/session-list.ts';

interface DataScript extends HTMLScriptElement {
  received?: unknown;
}

/** Gives a value to whoever loaded the running script. */
export function handOver(value: unknown): void {
  (document.currentScript as DataScript).received = value;
}

// Each bundle on a page has its own copy of this module, and they must share what has been loaded.
const shared = Object.assign(window as { scrollbackRequests?: Map<string, Promise<unknown>> }, {
  [DATA_RECEIVER]: handOver,
});
const requests = (shared.scrollbackRequests ??= new Map<string, Promise<unknown>>());

/** Forgets what was loaded, because the site has been built again. */
export function forgetLoaded(): void {
  requests.clear();
}

/** A URL that works from this page, given one relative to the site's root. */
export function siteUrl(path: string): string {
  return `${document.documentElement.dataset.root ?? ''}${path}`;
}

/** Runs a classic script once, and gives the value that it handed over, if any. */
export function loadScript<Value = undefined>(url: string): Promise<Value> {
  const request =
    requests.get(url) ??
    new Promise((resolve, reject) => {
      const script: DataScript = document.createElement('script');
      script.src = url;
      script.addEventListener('load', () => {
        resolve(script.received);
        script.remove();
      });
      script.addEventListener('error', () => {
        requests.delete(url);
        reject(new Error(`${url} is missing from this site.`));
      });
      document.head.append(script);
    });
  requests.set(url, request);
  return request as Promise<Value>;
}

export function loadSessionList(): Promise<SessionList> {
  return loadScript<SessionList>(siteUrl(SESSION_LIST_FILE));
}
