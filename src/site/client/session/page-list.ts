import type { ListedPage } from '../../browser-data/page-list.ts';
import { required } from '../dom.ts';
import { loadCurrent } from '../site-data.ts';

/** The session's pages, its subagents' last. A session in a single file has none. */
export async function loadPageList(): Promise<ListedPage[]> {
  const { pages: url } = required('#transcript', HTMLElement).dataset;
  return url === undefined ? [] : loadCurrent<ListedPage[]>(url);
}
