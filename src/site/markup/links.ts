import { escapeHtml, html, type SafeHtml } from './safe-html.ts';

/** A relative link in a message leads nowhere from the site, and other schemes can run things. */
export function isWebUrl(url: string | undefined): url is string {
  return url !== undefined && /^(?:https?:\/\/|mailto:)\S/i.test(url) && !/⟦|%E2%9F%A6/.test(url);
}

export function renderLink(url: string, label: SafeHtml): SafeHtml {
  return isWebUrl(url)
    ? html`<a href="${escapeHtml(url)}" rel="noreferrer nofollow">${label}</a>`
    : label;
}
