import { forget, type ForgetRequest } from '../../archive/forget.ts';
import type { Gathered, GatherOptions } from '../../archive/gather.ts';
import { plural } from '../../base/format.ts';
import { DAY_MS, epochMs } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Context } from './context.ts';
import { gather, inCatalog } from './sessions.ts';

/** Describes sessions to the archive, which knows a project by its path before redaction. */
export function toForget(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
): ForgetRequest['sessions'] {
  return sessions.map(({ id }) => ({
    ...catalog.store.column(id, 'head'),
    cwd: catalog.inputOf(id)?.files.find(({ cwd }) => cwd)?.cwd,
  }));
}

/** Captures, and then forgets what is older than `retention_days`. The caller holds the lock. */
export async function captureAndRetain(
  context: Context,
  options: GatherOptions,
): Promise<Gathered> {
  const { settings, log } = context;
  const input = await gather(context, options);
  const days = settings.retention_days;
  if (days === undefined || !options.capture || input.sample) return input;

  const until = context.now() - days * DAY_MS;
  const sessions = await inCatalog(context, input, (catalog) => {
    const expired = catalog.sessions.filter(({ ended }) => ended && epochMs(ended) < until);
    return toForget(catalog, expired);
  });
  if (sessions.length === 0) return input;

  await forget(settings.data_dir, { sessions, history: { until } });
  const count = plural(sessions.length, 'session');
  log.say('info', `Forgot ${count} older than ${plural(days, 'day')}, as retention_days asks.`);
  const remaining = await gather(context, options);
  return { ...remaining, captured: input.captured };
}
