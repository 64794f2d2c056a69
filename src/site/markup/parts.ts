import { formatBytes, plural } from '../../base/format.ts';
import type { ChecklistItem, Media, Part, PartOf } from '../../model/parts.ts';
import { recordedText } from '../../session/part-text.ts';
import { type CodeOptions, renderCode } from './code.ts';
import { renderDiff } from './diff.ts';
import { type FoldSize, OUTPUT_FOLD } from './fold.ts';
import { renderLink } from './links.ts';
import type { MarkdownRenderer } from './markdown.ts';
import { renderSign } from './rows.ts';
import { escapeHtml, html, joinHtml, renderText, type SafeHtml } from './safe-html.ts';
import { renderTerminal } from './terminal.ts';

export interface PartOptions {
  markdown: MarkdownRenderer;
  mediaUrl(media: Media): string;
  highlight?: CodeOptions['highlight'];
}

const DOCUMENT_FOLD: FoldSize = { ...OUTPUT_FOLD, limit: 60, head: 36 };
/** More than this would not open in a browser. */
const MAX_SHOWN_LENGTH = 16_000_000;

const STATUSES: Record<ChecklistItem['status'], { sign: string; word: string }> = {
  pending: { sign: '○', word: 'to do' },
  in_progress: { sign: '◐', word: 'in progress' },
  completed: { sign: '●', word: 'done' },
  removed: { sign: '–', word: 'dropped' },
};

function list(className: string, items: SafeHtml[]): SafeHtml {
  const rows = items.map((item) => html`<li>${item}</li>\n`);
  return html`<ul class="${escapeHtml(className)}">${rows}</ul>`;
}

function note(text: string | undefined): SafeHtml | false {
  return text !== undefined && html` <small>${renderText(text)}</small>`;
}

function renderFields({ fields }: PartOf<'fields'>): SafeHtml {
  const rows = fields.map(
    ({ name, value }) => html`<dt>${renderText(name)}</dt> <dd>${renderText(value)}</dd>\n`,
  );
  return html`<dl class="fields">${rows}</dl>`;
}

function renderChecklist({ items }: PartOf<'checklist'>): SafeHtml {
  const rows = items.map(({ text, status }) => {
    const { sign, word } = STATUSES[status];
    const label = html`<span class="${escapeHtml(status)}">${renderText(text)}</span>`;
    return joinHtml(renderSign(sign, word), label);
  });
  return list('checks', rows);
}

function renderFiles({ files }: PartOf<'files'>): SafeHtml {
  const rows = files.map((file) => joinHtml(renderText(file.path), note(file.note)));
  return list('paths', rows);
}

function renderLinks({ links }: PartOf<'links'>): SafeHtml {
  const rows = links.map(({ title, url }) => {
    const link = renderLink(url, renderText(title || url));
    const host = /\/\/([^/]+)/.exec(url)?.[1];
    return title === url ? link : joinHtml(link, note(host));
  });
  return list('links', rows);
}

function renderQuestion({ question, options, answer }: PartOf<'question'>): SafeHtml {
  const choices = options.map(({ label, description, chosen }) => {
    const sign = chosen ? renderSign('●', 'chosen') : renderSign('○', 'not chosen');
    const name = chosen ? html`<b>${renderText(label)}</b>` : renderText(label);
    return html`${sign}<span>${name}${note(description)}</span>`;
  });
  const content = joinHtml(
    html`<p>${renderText(question)}</p>`,
    list('checks', choices),
    answer !== undefined && html`<p class="typed answer">${renderText(answer)}</p>`,
  );
  return html`<div class="question">${content}</div>`;
}

function renderMedia({ media }: PartOf<'media'>, options: PartOptions): SafeHtml {
  const url = escapeHtml(options.mediaUrl(media));
  if (!media.mediaType.startsWith('image/')) {
    const size = renderText(formatBytes(media.bytes));
    return html`<p><a href="${url}" download>PDF, ${size}</a></p>`;
  }
  const image = html`<img src="${url}" alt="Attachment" loading="lazy" />`;
  // Browsers refuse to follow a link to a data URL.
  return url.startsWith('data:')
    ? html`<span class="picture">${image}</span>`
    : html`<a class="picture" href="${url}">${image}</a>`;
}

function renderContent(part: Part, options: PartOptions): SafeHtml {
  switch (part.kind) {
    case 'markdown':
      return html`<div class="prose document">${options.markdown(part.text, DOCUMENT_FOLD)}</div>`;
    case 'text':
      return renderTerminal(part.text, part.role === 'error');
    case 'terminal':
      return renderTerminal(part.text, part.role === 'error', part.exitCode);
    case 'code':
      return renderCode(part.text, {
        language: part.language,
        startLine: part.startLine,
        wraps: part.role === 'command',
        fold: OUTPUT_FOLD,
        highlight: options.highlight,
      });
    case 'diff':
      return renderDiff(part);
    case 'fields':
      return renderFields(part);
    case 'checklist':
      return renderChecklist(part);
    case 'files':
      return renderFiles(part);
    case 'links':
      return renderLinks(part);
    case 'question':
      return renderQuestion(part);
    case 'media':
      return renderMedia(part, options);
  }
}

/** The part itself, or the two ends of one that is too long to show. */
export function shownPieces(part: Part): Part[] {
  const text = recordedText(part);
  if (text.length <= MAX_SHOWN_LENGTH) return [part];
  const omitted = plural(text.length - MAX_SHOWN_LENGTH, 'character');
  const gap = `${omitted} left out. "scrollback export" gives all.`;
  return [
    { kind: 'text', role: part.role, label: part.label, text: text.slice(0, MAX_SHOWN_LENGTH / 2) },
    { kind: 'text', role: part.role, label: gap, text: text.slice(-MAX_SHOWN_LENGTH / 2) },
  ];
}

export function renderPart(part: Part, options: PartOptions): SafeHtml {
  const pieces = shownPieces(part).map((piece) => {
    const { label } = piece;
    const caption = label !== undefined && html`<p class="label">${renderText(label)}</p>`;
    return html`${caption}${renderContent(piece, options)}\n`;
  });
  return joinHtml(pieces);
}
