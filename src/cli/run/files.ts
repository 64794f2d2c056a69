import { formatChanges } from '../../base/format.ts';
import { projectFiles } from '../../catalog/queries/files.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';

function blankIfZero(count: number): string {
  return count === 0 ? '' : String(count);
}

export async function listFiles(context: Context, filter: Filter): Promise<void> {
  const { out } = context;
  const found = await reading(context, (catalog) =>
    projectFiles(catalog, selected(context, catalog, filter)),
  );
  const files = found.map(
    ({ project, path, reads, ranges, searches, edits, writes, added, removed, url }) => ({
      project: project.name,
      path,
      reads,
      ranges,
      searches,
      edits,
      writes,
      added,
      removed,
      url,
    }),
  );
  const headings = ['Project', 'File', 'Reads>', 'Searches>', 'Changes>', 'Lines>'];
  const rows = files.map((file) => [
    file.project,
    file.path,
    blankIfZero(file.reads),
    blankIfZero(file.searches),
    blankIfZero(file.edits + file.writes),
    // Only a file that was changed has a page.
    file.url ? formatChanges(file) : '',
  ]);
  await out.data(files, () => out.table({ headings, rows }));
}
