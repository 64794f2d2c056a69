import type { FileHistory } from '../../catalog/queries/file-history.ts';
import type { SiteContent } from '../content/site-content.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import type { SessionPages } from './session/pages.ts';

/** What the content loaders receive in their filter. */
export interface Site extends SiteContent {
  /** While a file's pages are made, what is known of its content. */
  fileHistory?: FileHistory;
  sessionPages(id: string): SessionPages;
}

/** What a template knows of the page that it is rendering. */
export interface PageLocals {
  site: Site;
  /** The page's file, from the site's root. */
  path: string;
  /** The way back to the site's root. */
  root: string;
  /** What `Once.astro` has rendered for earlier pages. */
  rendered?: Map<string, SafeHtml>;
  /** On a file's page, the script that holds its versions. */
  versionsScript?: string;
  /** Set when the page is a file on its own, which links to nothing and loads nothing. */
  standalone?: { head: SafeHtml; policy: string };
}
