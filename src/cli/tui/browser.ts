import { groupBy } from '../../base/collections.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isActive } from '../../catalog/queries/active.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { holdsAll, parseQuery, type Term } from '../../search/query.ts';
import type { Display } from './blocks.ts';
import type { Conversation } from './conversation.ts';
import type { InputField, Overlay } from './dialogs.ts';
import type { Destination, Hits } from './hits.ts';
import { Layout } from './layout.ts';
import { List } from './list.ts';
import { Loader } from './loader.ts';
import type { Look } from './look.ts';
import type { Panel, PanelContent } from './panel.ts';
import {
  keyOf,
  projectLine,
  type ProjectRow,
  rowKey,
  sessionLine,
  type SessionRow,
  shortDay,
} from './rows.ts';
import type { StyledLine } from './spans.ts';

interface BrowserOptions {
  look: Look;
  filter: Filter;
  display: Display;
  now: () => number;
  select: (catalog: Catalog, filter: Filter) => SessionSummary[];
}

/** What the terminal browser shows. It draws nothing and reads no keys. */
export class Browser {
  focus: Panel = 'Sessions';
  filter: Filter;
  /** Shown in the status line until the next key. */
  message = '';
  field: InputField | undefined;
  overlay: Overlay | undefined;
  /** Of the latest search across sessions. */
  hits: Hits | undefined;
  catalog: Catalog | undefined;
  readonly look: Look;
  readonly display: Display;
  readonly layout = new Layout();
  /** The ids of the sessions to export. They stay selected when a filter hides them. */
  readonly selection = new Set<string>();
  readonly projects = new List<ProjectRow>(
    (row) => row.slug,
    (row) => [projectLine(row, this.#terms.Projects)],
  );
  readonly sessions = new List<SessionRow>(keyOf, (row) => [this.#sessionLine(row)]);
  readonly #options: BrowserOptions;
  readonly #loader: Loader;
  /** What each list is narrowed by. */
  readonly #terms: Record<'Projects' | 'Sessions', Term[]> = { Projects: [], Sessions: [] };
  /** The sessions that pass the filter. */
  #filtered: SessionSummary[] = [];
  /** The thread that was opened last. The subagents of its session are listed. */
  #opened: { sessionId: string; threadId: string } | undefined;
  /** Where to go once its conversation has been read. */
  #destination: Destination | undefined;

  constructor(options: BrowserOptions) {
    this.#options = options;
    this.look = options.look;
    this.filter = options.filter;
    this.display = options.display;
    this.#loader = new Loader(options.display);
  }

  /** For an action that cannot do without it. */
  get openCatalog(): Catalog {
    if (!this.catalog) throw new Error('The sessions are still being read.');
    return this.catalog;
  }

  get conversation(): Conversation | undefined {
    return this.#loader.conversation;
  }

  get isLoaded(): boolean {
    return this.#loader.hasLoaded(this.sessions.current);
  }

  /** Whether the chosen session has been read in part. */
  get isLoading(): boolean {
    return this.#loader.hasBegun(this.sessions.current);
  }

  /** How many sessions pass the filter. */
  get count(): number {
    return this.#filtered.length;
  }

  /** What the keys that move act on. */
  get focused(): PanelContent | undefined {
    return this.overlay?.content ?? this.panel(this.focus);
  }

  panel(name: Panel): PanelContent | undefined {
    if (name === 'Projects') return this.projects;
    return name === 'Sessions' ? this.sessions : this.conversation;
  }

  isActive(summary: SessionSummary): boolean {
    return this.catalog !== undefined && isActive(this.catalog, summary, this.#options.now());
  }

  dayOf(time: string | undefined): string {
    const { clock } = this.display;
    const now = new Date(this.#options.now()).toISOString();
    return time === undefined ? '' : shortDay(clock(time), clock(now));
  }

  /** Lists the projects and sessions again. A wrong filter throws, and changes nothing. */
  applyFilter(filter = this.filter): void {
    this.#filtered = this.catalog ? this.#options.select(this.catalog, filter) : [];
    this.filter = filter;
    const rows = [{ slug: '', name: 'All projects', count: this.count }];
    for (const [slug, own] of groupBy(this.#filtered, ({ project }) => project.slug)) {
      rows.push({ slug, name: own[0]?.project.name ?? '', count: own.length });
    }
    this.projects.fill(rows.filter(({ name }) => holdsAll(name, this.#terms.Projects)));
    this.listSessions();
  }

  /** Lists the sessions of the chosen project. `key` names the row to choose, as `rowKey` does. */
  listSessions(key?: string): void {
    const slug = this.projects.current?.slug;
    const rows = this.#filtered
      .filter(({ project }) => slug === '' || project.slug === slug)
      .filter(({ title, id, tags }) =>
        holdsAll([title, id, ...tags].join(' '), this.#terms.Sessions),
      )
      .flatMap((summary) => this.#rowsOf(summary));
    this.sessions.fill(rows, key);
  }

  /** Reads the chosen session for one slice of time. */
  load(): void {
    if (this.isLoaded || !this.catalog) return;
    const row = this.sessions.current;
    this.#loader.advance(row, this.catalog);
    if (!row || !this.#loader.hasLoaded(row)) return;
    this.#opened = { sessionId: row.summary.id, threadId: row.threadId };
    this.listSessions();
    this.#arrive();
  }

  /** A session that was being read from the old catalog is begun again. */
  useCatalog(catalog: Catalog): void {
    this.catalog?.close();
    this.catalog = catalog;
    this.#loader.abandon();
    for (const id of this.selection) {
      if (!catalog.summary(id)) this.selection.delete(id);
    }
    this.applyFilter();
  }

  /** Narrows the focused list, or finds in the conversation. */
  find(text: string): void {
    const terms = parseQuery(text);
    if (this.focus !== 'Conversation') {
      this.#terms[this.focus] = terms;
      this.applyFilter();
      return;
    }
    if (this.conversation) this.conversation.terms = terms;
    const isMissing = terms.length > 0 && !this.conversation?.find('here');
    this.message = isMissing ? 'Not found.' : '';
  }

  /** Shows a place in any session that passes the filter. False when its session does not. */
  goTo(destination: Destination): boolean {
    const { sessionId, threadId } = destination;
    if (!this.#filtered.some(({ id }) => id === sessionId)) return false;
    if (!this.sessions.rows.some(({ summary }) => summary.id === sessionId)) this.#listAll();
    this.#opened = { sessionId, threadId };
    this.listSessions(rowKey(sessionId, threadId));

    this.overlay = undefined;
    this.focus = 'Conversation';
    this.display.role = undefined;
    this.#destination = destination;
    if (this.isLoaded) this.#arrive();
    else this.load();
    return true;
  }

  #listAll(): void {
    this.#terms.Projects = [];
    this.#terms.Sessions = [];
    this.applyFilter();
    this.projects.toStart();
  }

  #arrive(): void {
    const destination = this.#destination;
    this.#destination = undefined;
    if (!destination || !this.conversation) return;
    // The user may have chosen another session while a large one was being read.
    const { sessionId, threadId, anchor, terms } = destination;
    if (keyOf(this.sessions.current) !== rowKey(sessionId, threadId)) return;
    this.conversation.terms = terms;
    this.conversation.toAnchor(anchor);
  }

  #rowsOf(summary: SessionSummary): SessionRow[] {
    const own = { summary, threadId: MAIN_THREAD, title: summary.title };
    if (summary.id !== this.#opened?.sessionId || !this.catalog) return [own];
    const { subagents } = this.catalog.insights(summary.id);
    const rows = [own, ...subagents.map(({ threadId, title }) => ({ summary, threadId, title }))];
    // A hit may be in a thread that the catalog does not count among the subagents.
    const { threadId } = this.#opened;
    const isListed = rows.some((row) => row.threadId === threadId);
    return isListed ? rows : [...rows, { summary, threadId, title: 'Subagent' }];
  }

  #sessionLine(row: SessionRow): StyledLine {
    const { summary } = row;
    return sessionLine(row, {
      terms: this.#terms.Sessions,
      day: this.dayOf(summary.ended),
      badge: this.catalog?.badgeOf(summary.id),
      isActive: this.isActive(summary),
      isSelected: this.selection.has(summary.id),
    });
  }
}
