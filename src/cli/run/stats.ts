import { formatCost, formatDuration } from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { capitalised } from '../../base/text.ts';
import { epochMs, MINUTE_MS } from '../../base/time.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { Grouping } from '../../catalog/queries/usage-groups.ts';
import { type FullStats, getStats } from '../../operations/stats.ts';
import { kindTable, missTable, thinkingNote, turnTable } from '../../site/views/cost-tables.ts';
import {
  changedFilesTable,
  headlineFigures,
  missingUsageNote,
  toolTable,
  usageTable,
  windowOwners,
  windowTable,
} from '../../site/views/stats-tables.ts';
import type { Context } from '../common/context.ts';
import { efficiencyTable } from '../common/efficiency-table.ts';
import { scopeFor } from '../common/scope.ts';
import { reading } from '../common/sessions.ts';
import { drawFacts } from '../terminal/table.ts';

type TableName = Grouping | 'turn' | 'kind' | 'miss' | 'tool' | 'file' | 'window';
type Flags = Filter & { by?: TableName | 'efficiency' };

const OVERVIEW_ROWS = 6;

function tableOf(figures: Stats, by: TableName, limit = Infinity): Table {
  if (by === 'turn') return turnTable(figures.turns, figures.timeZone);
  if (by === 'kind') return kindTable(figures);
  if (by === 'miss') return missTable(figures.cacheMisses, figures.timeZone);
  if (by === 'tool') return toolTable(figures);
  if (by === 'file') return changedFilesTable(figures);
  if (by === 'window') return windowTable(figures);
  return usageTable(figures, by, limit);
}

/** How the window of usage that is open now stands, if there is one. */
function currentWindow({ windows }: Stats, now: number): string | undefined {
  const open = windows.findLast(({ start, end }) => epochMs(start) <= now && now < epochMs(end));
  if (!open) return undefined;
  const { costUsd, usdPerHour, minutesToLimit, end } = open;
  const clauses = [`${formatCost(costUsd)} at ${formatCost(usdPerHour)}/h`];
  if (minutesToLimit === 0) {
    clauses.push('limit reached');
  } else if (minutesToLimit !== undefined) {
    clauses.push(`${formatDuration(minutesToLimit * MINUTE_MS)} to the limit`);
  }
  clauses.push(`ending in ${formatDuration(epochMs(end) - now)}`);
  return clauses.join(', ');
}

function drawOverview({ out, now }: Context, figures: FullStats): string[] {
  const facts = [...headlineFigures(figures)];
  const window = currentWindow(figures, now());
  if (window) facts.push([`These five hours${windowOwners(figures)}`, window]);
  const { usdPerPrompt, unpriced } = figures.efficiency.all;
  if (usdPerPrompt !== null) facts.push(['Cost per prompt', formatCost(usdPerPrompt, unpriced)]);
  const lines = drawFacts(facts, out.paint);

  const byAgent = figures.by.agent.length > 1 ? (['agent'] as const) : [];
  const ofMoney = ['month', ...byAgent, 'project', 'model', 'session', 'turn', 'kind'] as const;
  for (const by of [...ofMoney, 'miss', 'tool'] as const) {
    const table = tableOf(figures, by, by === 'agent' ? Infinity : OVERVIEW_ROWS);
    // The other tables end with a row for all that they leave out.
    const rows = by === 'miss' || by === 'tool' ? table.rows.slice(0, OVERVIEW_ROWS) : table.rows;
    if (rows.length > 0) lines.push('', ...out.table({ ...table, rows }));
  }
  const thinking = thinkingNote(figures);
  if (thinking) lines.push('', out.paint(thinking, 'dim'));
  const footnote =
    `At the API prices of ${figures.pricesDate}, with days in ${figures.timeZone}. ` +
    '--by prints a table in full.';
  return [...lines, '', out.paint(footnote, 'dim')];
}

function drawEfficiency({ out }: Context, { efficiency }: FullStats): string[] {
  const tables = [
    efficiencyTable('', [efficiency.all]),
    ...Object.entries(efficiency.by).map(([by, groups]) =>
      efficiencyTable(capitalised(by), groups),
    ),
  ];
  const footnote = 'Of whole sessions. Lines are those changed.';
  return [...tables.flatMap((table) => [...out.table(table), '']), out.paint(footnote, 'dim')];
}

function draw(context: Context, figures: FullStats, by: Flags['by']): string[] {
  if (by === undefined) return drawOverview(context, figures);
  if (by === 'efficiency') return drawEfficiency(context, figures);
  return context.out.table(tableOf(figures, by));
}

export async function stats(context: Context, flags: Flags): Promise<void> {
  const { out, log } = context;
  const limit = flags.by === 'turn' || flags.by === 'miss' ? Infinity : undefined;
  const figures = await reading(context, (catalog) =>
    getStats(scopeFor(context, catalog), flags, limit),
  );
  if (figures.unpriced) {
    const models = figures.unpricedModels.join(', ');
    log.say('warn', `Costs leave out ${models}. Add a price under [prices] in the config.`);
  }
  const missingUsage = missingUsageNote(figures);
  if (missingUsage) log.say('info', missingUsage);
  await out.data(figures, () => draw(context, figures, flags.by));
}
