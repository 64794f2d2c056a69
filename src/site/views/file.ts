import { chunks } from '../../base/collections.ts';
import { formatChanges } from '../../base/format.ts';
import type { ProjectFile } from '../../catalog/queries/files.ts';
import { numberedPage } from '../../session/site-urls.ts';
import type { Link, Paging } from '../content/site-content.ts';
import { renderPart } from '../markup/parts.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import type { Site } from './site.ts';

export interface ChangeView {
  action: string;
  timestamp?: string;
  session: Link;
  /** Absent when it is the same as that of the change before. */
  prompt?: string;
  /** Absent when it is too large for this page. */
  body?: SafeHtml;
}

export interface FilePageView {
  paging: Paging;
  changes: ChangeView[];
  notes: Link[];
}

const CHANGES_PER_PAGE = 40;
const PAGE_LENGTH = 1_200_000;

export function notesOnFile(
  { notes }: Pick<Site, 'notes'>,
  { project, path }: ProjectFile,
): Link[] {
  return notes
    .filter(
      (note) =>
        note.project?.slug === project.slug &&
        [
          ...note.files_changed,
          ...note.files_explored,
          ...note.references.map(({ file }) => file),
        ].includes(path),
    )
    .map(({ title, url }) => ({ text: title, url }));
}

export function filePageFiles({ changes }: ProjectFile): string[] {
  return chunks(changes, CHANGES_PER_PAGE).map((_, index) => numberedPage(index + 1));
}

export function filePage(site: Site, file: ProjectFile, page: string): FilePageView {
  const files = filePageFiles(file);
  const index = files.indexOf(page);
  let [length, lastPrompt] = [0, ''];
  const changes = (chunks(file.changes, CHANGES_PER_PAGE)[index] ?? []).map((event): ChangeView => {
    const { prompt = '', part } = site.catalog.change(event) ?? {};
    const body =
      part && renderPart(part, { markdown: site.markup.foldedMarkdown, mediaUrl: () => '' });
    const fits = length + (body?.length ?? 0) < PAGE_LENGTH;
    if (fits) length += body?.length ?? 0;
    const isNew = prompt !== lastPrompt;
    lastPrompt = prompt;
    return {
      action: `${event.action === 'write' ? 'Written' : 'Edited'} ${formatChanges({ added: event.added ?? 0, removed: event.removed ?? 0 })}`,
      timestamp: event.timestamp,
      session: { text: site.catalog.summary(event.sessionId)?.title ?? '', url: event.url },
      prompt: isNew ? prompt : undefined,
      body: fits ? body : undefined,
    };
  });
  return { paging: { current: index + 1, files }, changes, notes: notesOnFile(site, file) };
}
