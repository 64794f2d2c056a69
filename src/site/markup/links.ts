import { escapeHtml, html, type SafeHtml } from './safe-html.ts';

const WEB_SCHEME = /^(?:https?:\/\/|mailto:)\S/i;
/** The bracket that opens a redaction mark, as it is or percent-encoded. */
const REDACTED = /⟦|%E2%9F%A6/;

/**
 * Whether a URL from a transcript may become a link. A relative or redacted one leads nowhere, and
 * other schemes can run code.
 */
export function isWebUrl(url: string | undefined): url is string {
  return url !== undefined && WEB_SCHEME.test(url) && !REDACTED.test(url);
}

export function renderLink(url: string, label: SafeHtml): SafeHtml {
  if (!isWebUrl(url)) return label;
  return html`<a href="${escapeHtml(url)}" rel="noreferrer nofollow">${label}</a>`;
}
