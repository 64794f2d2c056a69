import { languageOfPath } from '../../base/languages.ts';
import { projectFiles } from '../../catalog/queries/files.ts';
import type { Note, NoteBlock, NoteReference } from '../../model/note.ts';
import { sessionNamed } from '../../notes/load.ts';
import { sliceItems } from '../../session/display/pages.ts';
import { sessionFolder, sessionUrl } from '../../session/site-urls.ts';
import type { BlockView, NoteView, ReferenceView } from '../content/note-page.ts';
import type { MaybeLink } from '../content/pieces.ts';
import { renderCode } from '../markup/code.ts';
import { OUTPUT_FOLD } from '../markup/fold.ts';
import { turnViews } from './session/turns.ts';
import type { Site } from './site.ts';

type FileUrls = Map<string, string | undefined>;

const UNFOLDED = { limit: Infinity, head: 0, tail: 0 };
const MISSING_TURN = 'This note quotes a turn that is not in this site.';

/** By path, the history of each file of a note's project, or else the last call that touched it. */
function fileUrls({ catalog }: Site, note: Note): FileUrls {
  const sessions = catalog.sessions.filter(({ project }) => project.slug === note.project?.slug);
  const files = projectFiles(catalog, sessions);
  return new Map(files.map(({ path, url, events }) => [path, url ?? events[0]?.url]));
}

function referenceView(
  site: Site,
  urls: FileUrls,
  { file, lines, relevance, stale, checked, snippet }: NoteReference,
): ReferenceView {
  const options = {
    language: languageOfPath(file),
    startLine: lines?.[0] ?? 1,
    fold: OUTPUT_FOLD,
    highlight: site.markup.highlight,
  };
  return {
    text: lines ? `${file}:${lines.join('–')}` : file,
    url: urls.get(file),
    relevance,
    stale,
    checked,
    snippet: snippet === undefined ? undefined : renderCode(snippet.trimEnd(), options),
  };
}

function quotedTurn(site: Site, session: string, number: number): BlockView {
  const summary = sessionNamed(site.catalog, session);
  if (!summary) return { kind: 'missing', text: MISSING_TURN };
  const pages = site.sessionPages(summary.id);
  const slices = pages.opened.layout.pages
    .filter(({ thread }) => !thread.subagent)
    .flatMap((page) => page.slices.filter(({ turn }) => turn.number === number));
  const [first] = slices.flatMap(sliceItems);
  if (!first) return { kind: 'missing', text: MISSING_TURN };

  const folder = `../${sessionFolder(summary.id)}`;
  const context = pages.selfContained({
    primary: false,
    subagentHref: ({ href }) => folder + href,
  });
  // The work stays in the session, one click away.
  const withoutWork = slices.map((slice) => ({ ...slice, steps: [] }));
  return {
    kind: 'turn',
    source: { text: `${summary.title}, turn ${number}`, url: pages.opened.urlOf(first) },
    turns: turnViews(withoutWork, context),
  };
}

/** The reference of the front matter that a `<CodeRef>` in the text means. */
function citedBy(block: NoteBlock, note: Note): NoteReference | undefined {
  if (block.kind !== 'reference') return undefined;
  return note.references.find(
    ({ file, lines }) =>
      file === block.file && (!block.lines || String(lines) === String(block.lines)),
  );
}

function blockView(block: NoteBlock, note: Note, site: Site, urls: FileUrls): BlockView {
  switch (block.kind) {
    case 'markdown':
      return { kind: 'markdown', body: site.markup.markdown(block.text, UNFOLDED) };
    case 'turn':
      return quotedTurn(site, block.session, block.number);
    case 'reference': {
      const cited = citedBy(block, note) ?? {
        ...block,
        relevance: 'context',
        stale: false,
        checked: false,
      };
      return { kind: 'reference', reference: referenceView(site, urls, cited) };
    }
  }
}

export function noteView(site: Site, note: Note): NoteView {
  const urls = fileUrls(site, note);
  const embedded = new Set(note.blocks.map((block) => citedBy(block, note)));
  const fileLink = (path: string): MaybeLink => ({ text: path, url: urls.get(path) });
  const sessionLinks = note.sessions.map(({ id, title }) => ({ text: title, url: sessionUrl(id) }));
  const lists = [
    { title: 'Sessions', links: sessionLinks },
    { title: 'Files changed', links: note.filesChanged.map(fileLink) },
    { title: 'Files explored', links: note.filesExplored.map(fileLink) },
  ];
  return {
    blocks: note.blocks.map((block) => blockView(block, note, site, urls)),
    references: note.references
      .filter((reference) => !embedded.has(reference))
      .map((reference) => referenceView(site, urls, reference)),
    lists: lists.filter(({ links }) => links.length > 0),
  };
}
