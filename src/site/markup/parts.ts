import { formatBytes, plural } from '../../base/format.ts';
import type { ChecklistItem, Media, Part, PartOf } from '../../model/parts.ts';
import { recordedText } from '../../session/part-text.ts';
import { type CodeOptions, renderCode } from './code.ts';
import { renderDiff } from './diff.ts';
import { OUTPUT_FOLD } from './fold.ts';
import { renderLink } from './links.ts';
import type { MarkdownRenderer } from './markdown.ts';
import { renderSign } from './rows.ts';
import { escapeHtml, html, renderText, type SafeHtml } from './safe-html.ts';
import { renderTerminal } from './terminal.ts';

export interface PartOptions {
  markdown: MarkdownRenderer;
  mediaUrl(media: Media): string;
  highlight?: CodeOptions['highlight'];
}

const STATUSES: Record<ChecklistItem['status'], [sign: string, word: string]> = {
  pending: ['○', 'to do'],
  in_progress: ['◐', 'in progress'],
  completed: ['●', 'done'],
  removed: ['–', 'dropped'],
};

function list(className: SafeHtml, items: SafeHtml[]): SafeHtml {
  return html`<ul class="${className}">${items.map((item) => html`<li>${item}</li>\n`)}</ul>`;
}

function note(text: string | undefined): SafeHtml | false {
  return text !== undefined && html` <small>${renderText(text)}</small>`;
}

function question({ question: asked, options, answer }: PartOf<'question'>): SafeHtml {
  const choices = options.map(({ label, description, chosen }) => {
    const name = chosen ? html`<b>${renderText(label)}</b>` : renderText(label);
    return html`${chosen ? renderSign('●', 'chosen') : renderSign('○', 'not chosen')}<span>${name}${note(description)}</span>`;
  });
  const typed = answer !== undefined && html`<p class="typed answer">${renderText(answer)}</p>`;
  return html`<div class="question"><p>${renderText(asked)}</p>${list(html`checks`, choices)}${typed}</div>`;
}

function media({ media: file }: PartOf<'media'>, options: PartOptions): SafeHtml {
  const url = escapeHtml(options.mediaUrl(file));
  if (!file.mediaType.startsWith('image/'))
    return html`<p><a href="${url}" download>PDF, ${renderText(formatBytes(file.bytes))}</a></p>`;
  const image = html`<img src="${url}" alt="Attachment" loading="lazy" />`;
  return url.startsWith('data:')
    ? html`<span class="picture">${image}</span>`
    : html`<a class="picture" href="${url}">${image}</a>`;
}

function content(part: Part, options: PartOptions): SafeHtml {
  switch (part.kind) {
    case 'markdown':
      return html`<div class="prose document">${options.markdown(part.text, { ...OUTPUT_FOLD, limit: 60, head: 36 })}</div>`;
    case 'text':
    case 'terminal':
      return renderTerminal(
        part.text,
        part.role === 'error',
        part.kind === 'terminal' ? part.exitCode : undefined,
      );
    case 'code':
      return renderCode(part.text, {
        ...part,
        wraps: part.role === 'command',
        fold: OUTPUT_FOLD,
        highlight: options.highlight,
      });
    case 'diff':
      return renderDiff(part);
    case 'fields':
      return html`<dl class="fields">${part.fields.map(
        ({ name, value }) => html`<dt>${renderText(name)}</dt> <dd>${renderText(value)}</dd>\n`,
      )}</dl>`;
    case 'checklist':
      return list(
        html`checks`,
        part.items.map(
          ({ text, status }) =>
            html`${renderSign(...STATUSES[status])}<span class="${escapeHtml(status)}">${renderText(text)}</span>`,
        ),
      );
    case 'files':
      return list(
        html`paths`,
        part.files.map((file) => html`${renderText(file.path)}${note(file.note)}`),
      );
    case 'links':
      return list(
        html`links`,
        part.links.map(
          ({ title, url }) =>
            html`${renderLink(url, renderText(title || url))}${note(title === url ? undefined : /\/\/([^/]+)/.exec(url)?.[1])}`,
        ),
      );
    case 'question':
      return question(part);
    case 'media':
      return media(part, options);
  }
}

/** More than this would not open in a browser. */
const MAX_SHOWN_LENGTH = 16_000_000;

/** The part itself, or the two ends of one that is too long to show. */
export function shownPieces(part: Part): Part[] {
  const text = recordedText(part);
  if (text.length <= MAX_SHOWN_LENGTH) return [part];
  const gap = `${plural(text.length - MAX_SHOWN_LENGTH, 'character')} left out. "scrollback export" gives all.`;
  return [
    { kind: 'text', role: part.role, label: part.label, text: text.slice(0, MAX_SHOWN_LENGTH / 2) },
    { kind: 'text', role: part.role, label: gap, text: text.slice(-MAX_SHOWN_LENGTH / 2) },
  ];
}

export function renderPart(part: Part, options: PartOptions): SafeHtml {
  return html`${shownPieces(part).map(
    (piece) =>
      html`${piece.label !== undefined && html`<p class="label">${renderText(piece.label)}</p>`}${content(piece, options)}\n`,
  )}`;
}
