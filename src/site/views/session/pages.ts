import { ensure, groupBy } from '../../../base/collections.ts';
import { dataUrl } from '../../../base/data-url.ts';
import { copiedTurns } from '../../../catalog/queries/copied.ts';
import { respellingsIn } from '../../../catalog/queries/file-spellings.ts';
import type { Media } from '../../../model/parts.ts';
import { MAIN_THREAD, type Thread } from '../../../model/session.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import type { ApiResponse } from '../../../model/usage.ts';
import type { OpenSession } from '../../../session/display/open-session.ts';
import { type Page, pageFile, sliceItems } from '../../../session/display/pages.ts';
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
import { sessionHeader } from './header.ts';
import { changedFilesOf, outliner } from './outline.ts';
import { pageList } from './page-list.ts';
import { type SideScript, sideScript, SideScripts } from './side-scripts.ts';
import { failuresBelow, subagentCards, subagentHeader } from './subagents.ts';
import { sessionTabs, type Tab } from './tabs.ts';
import { type TurnContext, turnViews } from './turns.ts';

interface Quoting extends Pick<TurnContext, 'primary'> {
  subagentHref: (card: SubagentCard) => string;
}

const OUTLINED_SUBAGENTS = 100;

/** Makes the pages of one session, one at a time. */
export class SessionPages {
  readonly opened: OpenSession;
  readonly header: SessionHeader;
  readonly #site: SiteContent;
  readonly #outlineOf: (page: Page) => OutlineRow[];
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
  readonly #pageList: SideScript;
  /** The side scripts of the page that was made last. */
  sideFiles: SideScript[] = [];

  constructor(site: SiteContent, summary: SessionSummary, opened: OpenSession) {
    this.#site = site;
    this.opened = opened;
    this.header = sessionHeader(site, summary);
    const insights = site.catalog.insights(summary.id);
    this.#failuresBelow = failuresBelow(opened.session);
    this.#outlineOf = outliner(opened, insights, this.#failuresBelow);
    const byThread = groupBy(opened.session.responses, ({ threadId }) => threadId);
    this.#charts = new Map([...byThread].map(([threadId, own]) => [threadId, contextChart(own)]));
    this.#pageList = sideScript(pageList(opened));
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
    const { pages } = this.opened.layout;
    const isWanted = (one: { file: string }): boolean => one.file === file;
    const page = pages.find(isWanted);
    const tab = this.#tabs.find((one) => one.pages.some(isWanted));
    this.sideFiles = [];
    if (!page && !tab) return undefined;
    const siblings = tab?.pages ?? pages.filter(({ thread }) => thread === page?.thread);
    const files = siblings.map((one) => one.file);
    return {
      header: this.header,
      tabs: this.#tabLinks(tab),
      paging: { current: files.indexOf(file) + 1, files },
      conversation: page && this.#conversation(page),
      list: tab?.pages.find(isWanted)?.groups,
    };
  }

  #tabLinks(current: Tab | undefined): TabLink[] {
    const lists = this.#tabs.map((tab) => ({
      name: tab.name,
      count: tab.count,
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

  #conversation(page: Page): ConversationView {
    const { layout } = this.opened;
    const { thread } = page;
    const side = new SideScripts();
    const turns = turnViews(page.slices, { ...this.#context(), defer: (part) => side.defer(part) });
    const scripts = side.files;
    const details = sideScript(
      pageDetails(page.slices.flatMap(sliceItems), this.#responses, this.#site.catalog.priceOf),
    );
    const isFirst = page === layout.pages[0];
    this.sideFiles = [...scripts, details, ...(isFirst ? [this.#pageList] : [])];
    return {
      speaker: this.opened.session.agent.speaker,
      subagent:
        thread.subagent &&
        subagentHeader(this.opened, thread, this.#cards.get(thread.id), this.header.summary.title),
      turns,
      outline: this.#outlineOf(page),
      costs: thread.subagent ? [] : this.#costliest,
      changedFiles: this.#changedFilesOf(thread),
      threadId: thread.id,
      subagents: [...this.#cards.values()].filter(
        (card, position) => position < OUTLINED_SUBAGENTS || (isFirst && card.unclaimed),
      ),
      chart: this.#charts.get(thread.id),
      sideScripts: scripts.map(([name]) => name),
      detailsScript: details[0],
      pagesScript: this.#pageList[0],
    };
  }
}
