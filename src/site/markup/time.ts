import { escapeHtml, html, type SafeHtml } from './safe-html.ts';

export type TimeStyle = 'clock' | 'day' | 'full';

/** Written in UTC. The browser restates it in the reader's own zone. */
export function renderTime(time: string | number | undefined, style: TimeStyle): SafeHtml {
  if (!time) return html``;
  const iso = new Date(time).toISOString();
  const text = {
    clock: `${iso.slice(11, 16)} UTC`,
    day: iso.slice(0, 10),
    full: `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`,
  }[style];
  return html`<time datetime="${escapeHtml(iso.replace(/\.\d+/, ''))}" data-as="${escapeHtml(style)}">${escapeHtml(text)}</time>`;
}
