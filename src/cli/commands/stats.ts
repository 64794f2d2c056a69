import { Option } from '@commander-js/extra-typings';
import { GROUPINGS } from '../../config/choices.ts';
import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const statsCommand: CommandDefinition = (start) =>
  filteredCommand('stats', 'Show where the tokens, money and time went', [
    'stats',
    'stats --by day --since 30d',
    'stats --since 2026-06-01 --until 2026-06-30',
    'stats --session last --by turn',
    'stats --by agent',
    'stats --by window',
    'stats --by efficiency',
    'stats --project tidepool --json',
  ])
    .addOption(
      new Option('--by <grouping>', 'print one table in full').choices([
        ...GROUPINGS,
        'turn',
        'kind',
        'miss',
        'tool',
        'file',
        'window',
        'efficiency',
      ] as const),
    )
    .option('--time-zone <zone>', 'the zone in which days are counted')
    .action(async (flags) => {
      const { stats } = await import('../run/stats.ts');
      await stats(await start({ time_zone: flags.timeZone }), flags);
    });
