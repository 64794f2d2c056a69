import { ensure, groupBy, unique } from '../../../base/collections.ts';
import { dataUrl } from '../../../base/data-url.ts';
import { copiedTurns } from '../../../catalog/queries/copied.ts';
import { respellingsIn } from '../../../catalog/queries/file-spellings.ts';
import type { Media } from '../../../model/parts.ts';
import { type Item, MAIN_THREAD, type Thread } from '../../../model/session.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import type { ApiResponse } from '../../../model/usage.ts';
import type { OpenSession } from '../../../session/display/open-session.ts';
import { type Page, pageFile, sliceItems } from '../../../session/display/pages.ts';
import { sessionFolder } from '../../../session/site-urls.ts';
import { PAGE_LIST_FILE } from '../../browser-data/page-list.ts';
import type {
  ContextChart,
  ConversationView,
  OutlineRow,
  SessionHeader,
  SessionPageView,
  SubagentCard,
  TabLink,
} from '../../content/session-page.ts';
import type { SiteContent } from '../../content/site-content.ts';
import { contextChart } from './context-chart.ts';
import { costliestTurns, costsByTurn } from './costs.ts';
import { pageDetails } from './details.ts';
import { lastingHeader, sessionHeader } from './header.ts';
import { changedFilesOf, outliner } from './outline.ts';
import { type SideScript, sideScript, SideScripts } from './side-scripts.ts';
import { failuresBelow, subagentCards, subagentHeader } from './subagents.ts';
import { sessionTabs, type Tab } from './tabs.ts';
import { type TurnContext, turnViews } from './turns.ts';

interface Quoting extends Pick<TurnContext, 'primary'> {
  subagentHref: (card: SubagentCard) => string;
}

/** A conversation's page without its turns, which take nearly all the time to make. */
type Frame = Omit<ConversationView, 'turns' | 'sideScripts' | 'detailsScript'>;

const OUTLINED_SUBAGENTS = 100;
/**
 * Of more pages than this, all but the first and the last are *closed*. They leave out the figures
 * of the whole session, so they stay as they are while it grows.
 */
const MOST_OPEN_PAGES = 8;

function isClosed({ current, files }: SessionPageView['paging']): boolean {
  return files.length > MOST_OPEN_PAGES && current > 1 && current < files.length;
}

/** The subagents whose cards an item shows. */
function subagentIdsOf(item: Item): string[] {
  if (item.kind === 'event') return item.subagentId === undefined ? [] : [item.subagentId];
  return item.kind === 'call' || item.kind === 'compaction' ? (item.subagentIds ?? []) : [];
}

/** Makes the pages of one session, one at a time. */
export class SessionPages {
  readonly opened: OpenSession;
  readonly summary: SessionSummary;
  readonly header: SessionHeader;
  readonly #site: SiteContent;
  readonly #outlineOf: (page: Page, isClosed: boolean) => OutlineRow[];
  /** By thread. */
  readonly #charts: Map<string, ContextChart | undefined>;
  readonly #tabs: Tab[];
  readonly #cards: Map<string, SubagentCard>;
  readonly #responses: ReadonlyMap<string, ApiResponse>;
  readonly #costs: TurnContext['costs'];
  readonly #costliest: ConversationView['costs'];
  readonly #failuresBelow: TurnContext['failuresBelow'];
  readonly #copied: TurnContext['copied'];
  readonly #changedFiles = new Map<Thread, ConversationView['changedFiles']>();
  /** By page, the hash of its turns. */
  readonly #hashes: Map<string, string>;
  /** The side scripts of the page that was made last. */
  sideFiles: SideScript[] = [];

  constructor(site: SiteContent, summary: SessionSummary, opened: OpenSession) {
    this.#site = site;
    this.opened = opened;
    this.summary = summary;
    this.header = sessionHeader(site, summary);
    const insights = site.catalog.insights(summary.id);
    this.#failuresBelow = failuresBelow(opened.session);
    this.#outlineOf = outliner(opened, insights, this.#failuresBelow);
    const byThread = groupBy(opened.session.responses, ({ threadId }) => threadId);
    this.#charts = new Map([...byThread].map(([threadId, own]) => [threadId, contextChart(own)]));
    this.#hashes = new Map(site.catalog.pagesOf(summary).map(({ file, hash }) => [file, hash]));
    this.#tabs = sessionTabs(
      opened,
      summary,
      insights,
      respellingsIn(site.catalog, summary.project),
    );
    this.#copied = copiedTurns(site.catalog, opened.session);
    this.#costs = costsByTurn(site.catalog, opened.session);
    this.#costliest = costliestTurns(site.catalog, opened.session);
    this.#cards = subagentCards(opened.session, site.catalog.priceOf);
    this.#responses = new Map(opened.session.responses.map((response) => [response.id, response]));
  }

  get files(): string[] {
    return [...this.opened.layout.pages, ...this.#tabs.flatMap(({ pages }) => pages)].map(
      ({ file }) => file,
    );
  }

  /** For turns shown away from the session's folder: nothing is deferred, and images are inline. */
  selfContained({ primary, subagentHref }: Quoting): TurnContext {
    const media = new Map(this.#site.catalog.media(this.opened.session.id));
    const mediaUrl = ({ file, mediaType }: Media): string =>
      dataUrl(mediaType, media.get(file) ?? Buffer.alloc(0));
    const cardOf = (id: string): SubagentCard | undefined => {
      const card = this.#cards.get(id);
      return card && { ...card, href: subagentHref(card) };
    };
    return { ...this.#context(), mediaUrl, cardOf, primary };
  }

  view(file: string): SessionPageView | undefined {
    const outer = this.#outer(file);
    const page = this.#pageOf(file);
    this.sideFiles = [];
    if (!outer || !page) return outer;

    const side = new SideScripts();
    const turns = turnViews(page.slices, { ...this.#context(), defer: (part) => side.defer(part) });
    const scripts = side.files;
    const items = page.slices.flatMap(sliceItems);
    const details = sideScript(pageDetails(items, this.#responses, this.#site.catalog.priceOf));
    this.sideFiles = [...scripts, details];
    const frame = this.#frame(page, isClosed(outer.paging));
    const sideScripts = scripts.map(([name]) => name);
    return { ...outer, conversation: { ...frame, turns, sideScripts, detailsScript: details[0] } };
  }

  /** All that a page is made from. It is much quicker to get than the page. */
  inputsOf(file: string): unknown {
    const outer = this.#outer(file);
    const page = this.#pageOf(file);
    const agentName = this.summary.agent.name;
    if (!outer || !page) return [agentName, outer];

    const aboutTurns = page.slices.map(({ turn }) => [
      this.#costs.get(turn),
      this.#failuresBelow.get(turn),
      this.#copied.includes(turn),
      this.#copied.at(-1) === turn,
    ]);
    const items = page.slices.flatMap(sliceItems);
    const cards = items.flatMap(subagentIdsOf).map((id) => this.#cards.get(id));
    const responses = unique(items.map(({ facts }) => this.#responses.get(facts.responseId ?? '')));
    const usage = [responses, this.#site.catalog.settings.prices];
    const frame = this.#frame(page, isClosed(outer.paging));
    return [agentName, outer, frame, this.#hashes.get(file), aboutTurns, cards, usage];
  }

  #pageOf(file: string): Page | undefined {
    return this.opened.layout.pages.find((page) => page.file === file);
  }

  /** All of a page but its conversation. */
  #outer(file: string): SessionPageView | undefined {
    const isWanted = (one: { file: string }): boolean => one.file === file;
    const page = this.#pageOf(file);
    const tab = this.#tabs.find((one) => one.pages.some(isWanted));
    if (!page && !tab) return undefined;
    const { pages } = this.opened.layout;
    const siblings = tab?.pages ?? pages.filter(({ thread }) => thread === page?.thread);
    const files = siblings.map((one) => one.file);
    const paging = { current: files.indexOf(file) + 1, files };
    // A subagent's page shows its own figures in place of the session's.
    const hasFigures = !isClosed(paging) && !page?.thread.subagent;
    return {
      header: hasFigures ? this.header : lastingHeader(this.header),
      tabs: this.#tabLinks(tab, hasFigures),
      paging,
      list: tab?.pages.find(isWanted)?.groups,
    };
  }

  #tabLinks(current: Tab | undefined, hasCounts: boolean): TabLink[] {
    const lists = this.#tabs.map((tab) => ({
      name: tab.name,
      count: hasCounts ? tab.count : undefined,
      href: tab.pages[0]?.file,
      current: tab === current,
    }));
    return [{ name: 'Conversation', href: pageFile(MAIN_THREAD), current: !current }, ...lists];
  }

  /** The main thread's pages list what any thread changed, and a subagent's only its own. */
  #changedFilesOf(thread: Thread): ConversationView['changedFiles'] {
    const threads = thread.subagent ? [thread] : this.opened.session.threads;
    return ensure(this.#changedFiles, thread, () => changedFilesOf(this.opened, threads));
  }

  #context(): TurnContext {
    const { markup } = this.#site;
    const cardOf = (id: string): SubagentCard | undefined => this.#cards.get(id);
    return {
      markup,
      viewOf: this.opened.viewOf,
      speaker: this.opened.session.agent.speaker,
      mediaUrl: ({ file }) => file,
      cardOf,
      primary: true,
      costs: this.#costs,
      failuresBelow: this.#failuresBelow,
      copied: this.#copied,
    };
  }

  /** What the outline says of the whole thread and session. */
  #overview(
    page: Page,
  ): Pick<Frame, 'costs' | 'changedFiles' | 'subagents' | 'unclaimed' | 'chart'> {
    const { thread } = page;
    const isFirst = page === this.opened.layout.pages[0];
    const cards = [...this.#cards.values()].filter(
      (card, position) => position < OUTLINED_SUBAGENTS || (isFirst && card.unclaimed),
    );
    return {
      costs: thread.subagent ? [] : this.#costliest,
      changedFiles: this.#changedFilesOf(thread),
      subagents: cards.map(({ threadId, href, title }) => ({ threadId, href, title })),
      unclaimed: thread.subagent ? [] : cards.filter(({ unclaimed }) => unclaimed),
      chart: this.#charts.get(thread.id),
    };
  }

  #frame(page: Page, isPageClosed: boolean): Frame {
    const { thread } = page;
    const firstTimed = page.slices.flatMap(sliceItems).find(({ timestamp }) => timestamp);
    const noOverview = { costs: [], changedFiles: [], subagents: [], unclaimed: [] };
    return {
      speaker: this.opened.session.agent.speaker,
      subagent:
        thread.subagent &&
        subagentHeader(this.opened, thread, this.#cards.get(thread.id), this.summary.title),
      began: page.number > 1 ? firstTimed?.timestamp : undefined,
      outline: this.#outlineOf(page, isPageClosed),
      ...(isPageClosed ? noOverview : this.#overview(page)),
      threadId: thread.id,
      pagesScript: sessionFolder(this.summary.id) + PAGE_LIST_FILE,
    };
  }
}
