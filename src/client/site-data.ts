import { DATA_RECEIVER } from '../model/data-script.ts';
import { SESSION_LIST_FILE, type SessionList } from '../model/session-list.ts';

interface DataScript extends HTMLScriptElement {
  received?: unknown;
}

// The value is kept on the element, so that every bundle on a page can share one receiver.
Object.assign(window, {
  [DATA_RECEIVER]: (value: unknown): void => {
    (document.currentScript as DataScript).received = value;
  },
});

const requests = new Map<string, Promise<unknown>>();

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
