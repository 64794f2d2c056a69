import type { Catalog } from '../../catalog/catalog.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { findTrackedFile, type TrackedFile } from '../../catalog/queries/tracked-files.ts';
import type { Context } from './context.ts';
import { selected } from './sessions.ts';

/** The file that a path, or its end, names among those of the chosen sessions. */
export function findFile(
  context: Context,
  catalog: Catalog,
  name: string,
  filter: Filter,
): TrackedFile {
  return findTrackedFile(catalog, selected(context, catalog, filter), name, context.pathOf(name));
}
