import { Option } from '@commander-js/extra-typings';
import { CAUSE_NAMES } from '../../insights/cause-names.ts';
import { type CommandDefinition, filteredCommand, limitCount } from '../common/options.ts';

export const failuresCommand: CommandDefinition = (start) =>
  filteredCommand(
    'failures',
    'List failed tool calls, with what was asked before and what followed',
    [
      'failures --tool Edit',
      'failures --by cause --since 30d',
      'failures --corrections --project tidepool',
    ],
  )
    .addOption(new Option('--cause <cause>', 'one cause').choices(Object.keys(CAUSE_NAMES)))
    .addOption(
      new Option('--by <grouping>', 'count them').choices(['cause', 'message', 'tool'] as const),
    )
    .addOption(
      new Option(
        '--corrections',
        'list refusals, interruptions and rewinds, with your words',
      ).conflicts(['cause', 'by']),
    )
    .option('-n, --limit <count>', 'list at most this many; 0 lists all', limitCount)
    .action(async (flags) => {
      const { failures } = await import('../run/failures.ts');
      await failures(await start(), flags);
    });
