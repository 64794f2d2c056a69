import { isChange } from '../../insights/file-activity.ts';
import { pathsOf } from '../../insights/file-summary.ts';
import type { FileEvent } from '../../model/file.ts';
import type { CodeContext } from './public-types.ts';

export function codeContextJson(events: readonly FileEvent[]): CodeContext {
  return {
    interactions: events.map(({ path: file, action, searchKind, timestamp, lines }) => ({
      file,
      action,
      searchKind,
      timestamp,
      lines,
    })),
    filesRead: pathsOf(events, ({ action }) => action === 'read'),
    filesSearched: pathsOf(events, ({ action }) => action === 'search'),
    filesEdited: pathsOf(events, ({ action }) => action === 'edit'),
    filesWritten: pathsOf(events, ({ action }) => action === 'write'),
    filesChanged: pathsOf(events, isChange),
  };
}
