import { groupBy } from '../../base/collections.ts';
import { formatCost, formatNumber } from '../../base/format.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';
import { localClock, sessionTable } from '../common/tables.ts';

export async function list(
  context: Context,
  what: 'sessions' | 'projects',
  flags: Filter & { limit?: number },
): Promise<void> {
  const { out, settings } = context;
  const sessions = await reading(context, (catalog) => selected(context, catalog, flags));
  if (what === 'sessions') {
    const shown = sessions.slice(0, flags.limit);
    return out.data(shown.map(conversationJson), () => out.table(sessionTable(shown, settings)));
  }
  const clock = localClock(settings);
  const projects = [...groupBy(sessions, ({ project }) => project.slug)]
    .slice(0, flags.limit)
    .map(([id, own]) => {
      const { name = '', path = '' } = own[0]?.project ?? {};
      return { id, name, path, sessions: own.length, ended: own[0]?.ended, ...totalSpend(own) };
    });
  const rows = projects.map((one) => [
    one.name,
    formatNumber(one.sessions),
    clock(one.ended),
    formatCost(one.costUsd, one.unpriced),
    one.path,
  ]);
  return out.data(projects, () =>
    out.table({ headings: ['Project', 'Sessions>', 'Last>', 'Cost>', 'Path'], rows }),
  );
}
