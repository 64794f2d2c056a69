import { forget, type ForgetRequest } from '../../archive/forget.ts';
import type { Gathered, GatherOptions } from '../../archive/gather.ts';
import { plural } from '../../base/format.ts';
import { DAY_MS, epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Context } from './context.ts';
import { gather, inCatalog } from './sessions.ts';

/** The archive knows a project by its real path, which redaction may have changed in the catalog. */
export function toForget(catalog: Catalog, ids: readonly string[]): ForgetRequest['sessions'] {
  return ids.map((id) => ({
    ...catalog.store.column(id, 'head'),
    cwd: catalog.inputOf(id)?.files.find(({ cwd }) => cwd)?.cwd,
  }));
}

/** Captures the sources, and then forgets what is older than the retention setting. The caller holds the lock. */
export async function captureAndRetain(
  context: Context,
  options: GatherOptions,
): Promise<Gathered> {
  const input = await gather(context, options);
  const days = context.settings.retention_days;
  if (days === undefined || !options.capture || input.sample) return input;
  const until = context.now() - days * DAY_MS;
  const sessions = await inCatalog(context, input, (catalog) =>
    toForget(
      catalog,
      catalog.sessions.filter(({ ended }) => ended && epochMs(ended) < until).map(({ id }) => id),
    ),
  );
  if (sessions.length === 0) return input;
  await forget(context.settings.data_dir, { sessions, history: { until } });
  context.log.say(
    'info',
    `Forgot ${plural(sessions.length, 'session')} older than ${plural(days, 'day')}, as retention_days asks.`,
  );
  return { ...(await gather(context, options)), captured: input.captured };
}
