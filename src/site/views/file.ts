import { chunks } from '../../base/collections.ts';
import { formatChanges } from '../../base/format.ts';
import { withoutMarkdown } from '../../base/without-markdown.ts';
import type { FileChange } from '../../insights/file-activity.ts';
import type { FileEvent, ProjectFile } from '../../model/file.ts';
import type { Note } from '../../model/note.ts';
import { numberedPage } from '../../session/site-urls.ts';
import type { ChangeView, FilePageView } from '../content/file-page.ts';
import type { Link } from '../content/pieces.ts';
import { renderPart } from '../markup/parts.ts';
import { blameView } from './file-blame.ts';
import type { Site } from './site.ts';

export const CHANGES_PER_PAGE = 40;
const PAGE_LENGTH = 1_200_000;

function mentions(note: Note, { project, path }: ProjectFile): boolean {
  const cited = note.references.map(({ file }) => file);
  const paths = [...note.filesChanged, ...note.filesExplored, ...cited];
  return note.project?.slug === project.slug && paths.includes(path);
}

export function notesOnFile({ notes }: Pick<Site, 'notes'>, file: ProjectFile): Link[] {
  return notes
    .filter((note) => mentions(note, file))
    .map(({ title, url }) => ({ text: title, url }));
}

export function filePageFiles({ changes }: ProjectFile): string[] {
  return chunks(changes, CHANGES_PER_PAGE).map((_, index) => numberedPage(index + 1));
}

function actionOf({ action, added = 0, removed = 0 }: FileEvent): string {
  const verb = action === 'write' ? 'Written' : 'Edited';
  return `${verb} ${formatChanges({ added, removed })}`;
}

function changeViews({ catalog, markup }: Site, events: readonly FileEvent[]): ChangeView[] {
  const options = { markdown: markup.foldedMarkdown, mediaUrl: () => '' };
  const views: ChangeView[] = [];
  let pageLength = 0;
  let last: FileChange | undefined;
  for (const event of events) {
    const change = catalog.change(event);
    const part = change?.part;
    const isSamePrompt = change?.prompt === last?.prompt;
    const unlessRepeated = (field: 'prompt' | 'latestPrompt' | 'remark'): string | undefined => {
      const isRepeated = isSamePrompt && change?.[field] === last?.[field];
      return isRepeated ? undefined : withoutMarkdown(change?.[field] ?? '');
    };
    const body = part && renderPart(part, options);
    const fits = body !== undefined && pageLength + body.length < PAGE_LENGTH;
    if (fits) pageLength += body.length;
    views.push({
      action: change?.isRewound ? `${actionOf(event)}, then rewound` : actionOf(event),
      timestamp: event.timestamp,
      session: { text: catalog.summary(event.sessionId)?.title ?? '', url: event.url },
      badge: catalog.badgeOf(event.sessionId),
      prompt: unlessRepeated('prompt'),
      latestPrompt: unlessRepeated('latestPrompt'),
      remark: unlessRepeated('remark'),
      body: fits ? body : undefined,
    });
    last = change;
  }
  return views;
}

export function filePage(site: Site, file: ProjectFile, page: string): FilePageView {
  const files = filePageFiles(file);
  const index = files.indexOf(page);
  const events = chunks(file.changes, CHANGES_PER_PAGE)[index] ?? [];
  const history = index === 0 ? site.fileHistory : undefined;
  return {
    blame: history && blameView(site, file.path, history),
    paging: { current: index + 1, files },
    changes: changeViews(site, events),
    notes: notesOnFile(site, file),
  };
}
