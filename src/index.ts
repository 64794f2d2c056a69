import type { Archive, ArchiveOptions, Session } from './export/json-shapes/public-types.ts';
import { openLibraryArchive, parseLibraryFile } from './library.ts';

export type {
  Archive,
  ArchiveOptions,
  Attachment,
  CodeContext,
  Commit,
  Conversation,
  EntryJson as Entry,
  Exporter,
  ExportFormat,
  Failure,
  FileInteraction,
  SearchHit,
  SearchOptions,
  SearchResult,
  Session,
  SessionFilter,
  Stats,
  Tokens,
  ToolCall,
  UsageGroup,
} from './export/json-shapes/public-types.ts';

/** Opens the archive and its sources, with the same config file and environment as the command. */
export function openArchive(options: ArchiveOptions = {}): Promise<Archive> {
  return openLibraryArchive(options);
}

/** Reads one transcript, with its subagents. It uses no config, and leaves nothing on disk. */
export function parseFile(
  path: string,
  options: Pick<ArchiveOptions, 'redact'> = {},
): Promise<Session> {
  return parseLibraryFile(path, options);
}
