import { groupBy } from '../../base/collections.ts';
import type { Steps } from '../../base/steps.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { describeSession } from '../../catalog/open-session.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { MAIN_THREAD, type Session } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { findMatches, holdsAll, parseQuery, type Term } from '../../search/query.ts';
import type { Display } from './blocks.ts';
import { Conversation } from './conversation.ts';
import { List } from './list.ts';
import { mark, span, type StyledLine, type Theme } from './spans.ts';

export const PANELS = ['Projects', 'Sessions', 'Conversation'] as const;
export type Panel = (typeof PANELS)[number];

interface ProjectRow {
  slug: string;
  name: string;
  count: number;
}

export interface SessionRow {
  summary: SessionSummary;
  threadId: string;
  title: string;
}

/** A line being typed at the bottom of the screen, perhaps with choices above it. */
export interface InputField {
  label: string;
  text: string;
  onChange?: (text: string) => void;
  /** It may give something to say, as a command does. */
  onDone: (text: string) => unknown;
  onCancel?: () => void;
  choices?: List<{ title: string; keys: string[] }>;
}

/** Ordinary sessions are read within the first, so that keys typed ahead find them there. */
const FIRST_SLICE_MS = 250;
const LATER_SLICE_MS = 25;

function rowKey(row: SessionRow | undefined): string {
  return row ? `${row.summary.id} ${row.threadId}` : '';
}

/** What the terminal browser shows. It draws nothing and reads no keys. */
export class Browser {
  focus: Panel = 'Sessions';
  theme: Theme;
  filter: Filter;
  message = '';
  field: InputField | undefined;
  showsHelp = false;
  conversation: Conversation | undefined;
  catalog: Catalog | undefined;
  readonly display: Display;
  readonly projects = new List<ProjectRow>(
    ({ slug }) => slug,
    ({ name, count }) => [
      span(`${String(count).padStart(4)} `, 'muted'),
      ...this.#marked(name, 'Projects'),
    ],
  );
  readonly sessions = new List<SessionRow>(rowKey, (row) => this.#sessionLine(row));
  readonly #select: (catalog: Catalog, filter: Filter) => SessionSummary[];
  readonly #terms: Record<Panel, Term[]> = { Projects: [], Sessions: [], Conversation: [] };
  #chosen: SessionSummary[] = [];
  #loading: { key: string; steps: Steps<void> } | undefined;
  #loaded: { key: string; session: Session; threadId: string } | undefined;
  #expanded: string | undefined;

  constructor(options: {
    theme: Theme;
    filter: Filter;
    clock: Display['clock'];
    select: (catalog: Catalog, filter: Filter) => SessionSummary[];
  }) {
    [this.theme, this.filter, this.#select] = [options.theme, options.filter, options.select];
    this.display = {
      thinking: false,
      tools: false,
      wraps: true,
      times: false,
      tokens: false,
      clock: options.clock,
    };
  }

  panel(name = this.focus): List<ProjectRow> | List<SessionRow> | Conversation | undefined {
    return { Projects: this.projects, Sessions: this.sessions, Conversation: this.conversation }[
      name
    ];
  }

  #marked(text: string, panel: Panel): StyledLine {
    const own = span(text);
    return mark([own], findMatches(own.text, this.#terms[panel]));
  }

  #sessionLine({ summary: { ended, counts }, threadId, title }: SessionRow): StyledLine {
    if (threadId !== MAIN_THREAD) return [span(`       └ ${title}`, 'muted')];
    const day = ended ? this.display.clock(ended).slice(5, 10) : '     ';
    return [
      span(` ${day}`, 'muted'),
      span(counts.errors > 0 ? '!' : ' ', 'danger'),
      ...this.#marked(title, 'Sessions'),
    ];
  }

  /** Applies a filter, or the present one to a new catalog. It throws, and changes nothing, when the filter is wrong. */
  applyFilter(filter = this.filter): void {
    this.#chosen = this.catalog ? this.#select(this.catalog, filter) : [];
    this.filter = filter;
    const projects = [...groupBy(this.#chosen, ({ project }) => project.slug)].map(
      ([slug, own]) => ({
        slug,
        name: own[0]?.project.name ?? '',
        count: own.length,
      }),
    );
    const rows = [{ slug: '', name: 'All projects', count: this.#chosen.length }, ...projects];
    this.projects.fill(rows.filter(({ name }) => holdsAll(name, this.#terms.Projects)));
    this.listSessions();
  }

  /** The sessions of the chosen project, with the subagents of the one that was opened last. */
  listSessions(key?: string): void {
    const slug = this.projects.current?.slug;
    const own = this.#chosen.filter(
      ({ project, title, id }) =>
        (slug === '' || project.slug === slug) && holdsAll(`${title} ${id}`, this.#terms.Sessions),
    );
    const agentsOf = (summary: SessionSummary): SessionRow[] =>
      summary.id === this.#expanded
        ? (this.catalog?.insights(summary.id).subagents ?? []).map((subagent) => ({
            summary,
            ...subagent,
          }))
        : [];
    this.sessions.fill(
      own.flatMap((summary) => [
        { summary, threadId: MAIN_THREAD, title: summary.title },
        ...agentsOf(summary),
      ]),
      key,
    );
  }

  get isLoaded(): boolean {
    const row = this.sessions.current;
    return (
      this.#loaded?.key === (row && row.summary.id + row.summary.fingerprint) &&
      this.#loaded?.threadId === row?.threadId
    );
  }

  /** Whether the chosen session has been read in part. */
  get isLoading(): boolean {
    return this.#loading !== undefined && this.#loading.key === rowKey(this.sessions.current);
  }

  /** Reads the chosen session for a while. A large one takes many calls, and is dropped if the choice moves on. */
  load(): void {
    if (this.isLoaded) return;
    const until = performance.now() + (this.isLoading ? LATER_SLICE_MS : FIRST_SLICE_MS);
    const row = this.sessions.current;
    const { steps = this.#open(row) } = (this.isLoading && this.#loading) || {};
    this.#loading = undefined;
    while (performance.now() < until) if (steps.next().done) return;
    this.#loading = { key: rowKey(row), steps };
  }

  *#open(row: SessionRow | undefined): Steps<void> {
    if (!row || !this.catalog) {
      this.#loaded = this.conversation = undefined;
      return;
    }
    const key = row.summary.id + row.summary.fingerprint;
    const hasGrown =
      this.#loaded?.session.id === row.summary.id && this.#loaded.threadId === row.threadId;
    const held = this.#loaded?.key === key ? this.#loaded.session : undefined;
    this.#loaded = this.conversation = undefined;
    const session = held ?? (yield* this.catalog.loadSession(row.summary.id));
    const threads = session.threads.filter(({ id }) => id === row.threadId);
    const viewOf = yield* describeSession({ ...session, threads });
    this.#loaded = { key, session, threadId: row.threadId };
    this.conversation = threads[0] && new Conversation(session, threads[0], viewOf, this.display);
    if (hasGrown) this.conversation?.toEdge(true);
    this.#expanded = session.id;
    this.listSessions();
  }

  /** A session that was being read from the old catalog is begun again. */
  useCatalog(catalog: Catalog): void {
    this.catalog?.close();
    [this.catalog, this.#loading] = [catalog, undefined];
    this.applyFilter();
  }

  /** Narrows the focused list, or finds in the conversation. */
  search(text: string): void {
    const terms = (this.#terms[this.focus] = parseQuery(text));
    if (this.focus !== 'Conversation') return this.applyFilter();
    if (this.conversation) this.conversation.terms = terms;
    this.message = terms.length === 0 || this.conversation?.find(0) ? '' : 'Not found.';
  }
}
