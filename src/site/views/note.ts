import { languageOfPath } from '../../base/languages.ts';
import { projectFiles } from '../../catalog/queries/files.ts';
import { type Note, sessionNamed } from '../../notes/load.ts';
import type { NoteBlock } from '../../notes/schema.ts';
import { sliceItems } from '../../session/display/pages.ts';
import { sessionFolder } from '../../session/site-urls.ts';
import type { Link } from '../content/site-content.ts';
import { renderCode } from '../markup/code.ts';
import { OUTPUT_FOLD } from '../markup/fold.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import { type TurnView, turnViews } from './session/turns.ts';
import type { Site } from './site.ts';

export interface ReferenceView {
  text: string;
  url?: string;
  relevance: string;
  stale: boolean;
  snippet?: SafeHtml;
}

export type BlockView =
  | { kind: 'markdown'; body: SafeHtml }
  | { kind: 'reference'; reference: ReferenceView }
  | { kind: 'turn'; source: Link; turns: TurnView[] }
  | { kind: 'missing'; text: string };

export interface NoteView {
  blocks: BlockView[];
  /** Those that the text does not embed. */
  references: ReferenceView[];
  files: [title: string, files: { text: string; url?: string }[]][];
}

/** By path, the history of each file of a note's project, or else the last call that touched it. */
function fileUrls({ catalog }: Site, note: Note): Map<string, string | undefined> {
  const sessions = catalog.sessions.filter(({ project }) => project.slug === note.project?.slug);
  return new Map(
    projectFiles(catalog, sessions).map(({ path, url, events }) => [path, url ?? events[0]?.url]),
  );
}

function referenceView(
  site: Site,
  urls: ReturnType<typeof fileUrls>,
  { file, lines, relevance, stale, snippet }: Note['references'][number],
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
    snippet: snippet === undefined ? undefined : renderCode(snippet.trimEnd(), options),
  };
}

function embeddedTurn(site: Site, session: string, number: number): BlockView {
  const summary = sessionNamed(site.catalog, session);
  const pages = summary && site.sessionPages(summary.id);
  const slices =
    pages?.opened.layout.pages
      .filter(({ thread }) => !thread.subagent)
      .flatMap((page) => page.slices.filter(({ turn }) => turn.number === number)) ?? [];
  const [first] = slices.flatMap(sliceItems);
  if (!summary || !pages || !first)
    return { kind: 'missing', text: 'This note quotes a turn that is not in this site.' };
  const context = pages.selfContained(
    false,
    ({ href }) => `../${sessionFolder(summary.id)}${href}`,
  );
  const source = { text: `${summary.title}, turn ${number}`, url: pages.opened.urlOf(first) };
  // The work stays in the session, one click away.
  return {
    kind: 'turn',
    source,
    turns: turnViews(
      slices.map((slice) => ({ ...slice, steps: [] })),
      context,
    ),
  };
}

export function noteView(site: Site, note: Note): NoteView {
  const cited = (block: NoteBlock): Note['references'][number] | undefined =>
    block.kind === 'reference'
      ? note.references.find(
          ({ file, lines }) =>
            file === block.file && (!block.lines || String(lines) === String(block.lines)),
        )
      : undefined;
  const urls = fileUrls(site, note);
  const embedded = new Set(note.blocks.map(cited));
  const linked = (paths: string[]): NoteView['files'][number][1] =>
    paths.map((path) => ({ text: path, url: urls.get(path) }));
  return {
    blocks: note.blocks.map((block): BlockView => {
      if (block.kind === 'markdown')
        return {
          kind: 'markdown',
          body: site.markup.markdown(block.text, { limit: Infinity, head: 0, tail: 0 }),
        };
      if (block.kind === 'turn') return embeddedTurn(site, block.session, block.number);
      return {
        kind: 'reference',
        reference: referenceView(
          site,
          urls,
          cited(block) ?? { ...block, relevance: 'context', stale: false },
        ),
      };
    }),
    references: note.references
      .filter((reference) => !embedded.has(reference))
      .map((reference) => referenceView(site, urls, reference)),
    files: [
      ['Files changed', linked(note.files_changed)],
      ['Files explored', linked(note.files_explored)],
    ],
  };
}
