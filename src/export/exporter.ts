import type { Catalog } from '../catalog/catalog.ts';
import type { CSV_TABLES } from '../config/choices.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { OpenSession } from '../session/display/open-session.ts';

/** A session as it is to be exported, without whatever was left out. */
export interface Exported {
  summary: SessionSummary;
  opened: OpenSession;
}

export interface ExportOptions {
  catalog: Catalog;
  /** Headers, times and usage. */
  metadata: boolean;
  /** JSON only: every field that each record of the transcript has about itself. */
  detailed?: boolean;
  /** JSON only: no indentation. */
  compact?: boolean;
  /** Text only. */
  width?: number;
  table?: (typeof CSV_TABLES)[number];
  columns?: string[];
}

export interface Exporter {
  extension: string;
  /** False when a file holds one session only. */
  joinsSessions: boolean;
  /** Sessions are loaded as they are iterated, and pieces are written as they come. */
  write(
    sessions: Iterable<Exported>,
    options: ExportOptions,
  ): Iterable<string | Buffer> | AsyncIterable<string | Buffer>;
  /** Adds sessions to a file that it wrote before. Only a database can do that. */
  update?(path: string, sessions: Iterable<Exported>, options: ExportOptions): Promise<void>;
}
