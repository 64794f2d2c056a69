import { formatCost, formatDuration } from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { epochMs, MINUTE_MS } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, isFiltering, isModel, timeFilter } from '../../catalog/queries/select.ts';
import { configFiles } from '../../catalog/queries/snapshots.ts';
import { computeStats, type Stats, wholeStats } from '../../catalog/queries/stats.ts';
import type { Grouping } from '../../catalog/queries/usage-groups.ts';
import { snapshotsJson } from '../../export/json-shapes/snapshots.ts';
import {
  changedFilesTable,
  headlineFigures,
  toolTable,
  usageTable,
  windowTable,
} from '../../site/views/stats-tables.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';
import { drawFacts } from '../terminal/table.ts';

type Flags = Filter & { by?: Grouping | 'tool' | 'file' | 'window' };

const OVERVIEW_ROWS = 6;

async function statsFor(context: Context, catalog: Catalog, filter: Filter): Promise<Stats> {
  const [now, snapshots] = [context.now(), snapshotsJson(await configFiles(catalog)).length];
  if (!isFiltering(filter)) return wholeStats(catalog, snapshots, now);
  const sessions = selected(context, catalog, filter);
  const isInTime = timeFilter(catalog, filter, now);
  // Money is counted by the request, so a long session adds only what it spent within the dates, and on the model.
  const usage = sessions
    .flatMap(({ id }) => catalog.links().responsesOf(id))
    .filter(
      ({ timestamp, model }) =>
        isInTime(timestamp) && (!filter.model || isModel(model, filter.model)),
    );
  return computeStats(catalog, { sessions, usage, snapshots, now });
}

function tableOf(figures: Stats, by: NonNullable<Flags['by']>): Table {
  if (by === 'tool') return toolTable(figures);
  if (by === 'file') return changedFilesTable(figures);
  return by === 'window' ? windowTable(figures) : usageTable(figures, by);
}

function currentWindow({ windows }: Stats, now: number): [string, string][] {
  const open = windows.findLast(({ start, end }) => epochMs(start) <= now && now < epochMs(end));
  if (!open) return [];
  const { costUsd, usdPerHour, minutesToLimit: minutes, end } = open;
  const limit =
    minutes === undefined
      ? ''
      : minutes === 0
        ? ', limit reached'
        : `, ${formatDuration(minutes * MINUTE_MS)} to the limit`;
  return [
    [
      'These five hours',
      `${formatCost(costUsd)} at ${formatCost(usdPerHour)}/h${limit}, ending in ${formatDuration(epochMs(end) - now)}`,
    ],
  ];
}

export async function stats(context: Context, flags: Flags): Promise<void> {
  const { out, log } = context;
  const figures = await reading(context, (catalog) => statsFor(context, catalog, flags));
  if (figures.unpriced)
    log.say(
      'warn',
      `Costs leave out ${figures.unpricedModels.join(', ')}. Add a price under [prices] in the config.`,
    );
  await out.data(figures, async () => {
    if (flags.by) return out.table(tableOf(figures, flags.by));
    const lines = drawFacts(
      [...headlineFigures(figures), ...currentWindow(figures, context.now())],
      out.paint,
    );
    for (const by of ['month', 'project', 'model', 'tool'] as const) {
      const table = tableOf(figures, by);
      lines.push('', ...(await out.table({ ...table, rows: table.rows.slice(0, OVERVIEW_ROWS) })));
    }
    return [
      ...lines,
      '',
      out.paint(
        `At the API prices of ${figures.pricesDate}, with days in ${figures.timeZone}. --by prints a table in full.`,
        'dim',
      ),
    ];
  });
}
