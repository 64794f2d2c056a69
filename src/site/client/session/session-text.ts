import { isOnThisPage } from './hits.ts';
import { type PageText, readPageText, readSessionText } from './text.ts';

/** The text that Find looks through: at first only this page's, and soon the whole session's. */
export class SessionText {
  pages: PageText[] = [];
  hasAllPages = false;
  /** Settles when the other pages have been read too. */
  readingAll = Promise.resolve();
  #readingOwn: Promise<void> | undefined;
  #isQueued = false;
  readonly #onAllRead: () => void;

  constructor(onAllRead: () => void) {
    this.#onAllRead = onAllRead;
  }

  /** The session has grown. The old text stands until the new has been read. */
  expire(): void {
    this.#readingOwn = undefined;
  }

  /** Settles once this page's text is there, and goes on to read the others. */
  readThisPage(): Promise<void> {
    this.#readingOwn ??= this.#readOwn();
    return this.#readingOwn;
  }

  async #readOwn(): Promise<void> {
    const own = await readPageText();
    const position = this.pages.findIndex(isOnThisPage);
    this.pages = position < 0 ? [...this.pages, ...own] : this.pages.toSpliced(position, 1, ...own);

    // A live session can grow faster than it is read, so only one further reading ever waits.
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.readingAll = this.readingAll.then(() => this.#readAll()).catch(reportError);
  }

  async #readAll(): Promise<void> {
    this.#isQueued = false;
    this.pages = await readSessionText();
    this.hasAllPages = true;
    this.#onAllRead();
  }
}
