import { unique } from '../../base/collections.ts';
import { isChange } from '../../insights/file-activity.ts';
import type { FileEvent } from '../../model/file.ts';
import type { CodeContext } from './public-types.ts';

export function codeContextJson(events: readonly FileEvent[]): CodeContext {
  const paths = (test: (event: FileEvent) => boolean): string[] =>
    unique(events.filter(test).map(({ path }) => path)).sort();
  return {
    interactions: events.map(({ path: file, action, timestamp, lines }) => ({
      file,
      action,
      timestamp,
      lines,
    })),
    filesRead: paths(({ action }) => action === 'read'),
    filesSearched: paths(({ action }) => action === 'search'),
    filesEdited: paths(({ action }) => action === 'edit'),
    filesWritten: paths(({ action }) => action === 'write'),
    filesChanged: paths(isChange),
  };
}
