import { restore } from '../../archive/restore.ts';
import type { Context } from '../common/context.ts';
import { readingOne } from '../common/named-sessions.ts';

export async function restoreSession(
  context: Context,
  name: string,
  folder: string,
): Promise<void> {
  const { out } = context;
  const files = await readingOne(context, name, (catalog, { id, linkedFiles }) => {
    const own = catalog.inputOf(id)?.files ?? [];
    const plans = catalog.input.plans.filter((plan) => linkedFiles.includes(plan.relativePath));
    return [...own, ...plans];
  });
  const written = await restore(files, context.pathOf(folder));
  await out.data({ files: written }, () => written.map((path) => out.paint(path)));
}
