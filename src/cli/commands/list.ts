import { Argument } from '@commander-js/extra-typings';
import { type CommandDefinition, filteredCommand, limitCount } from '../common/options.ts';

export const listCommand: CommandDefinition = (start) =>
  filteredCommand('list', 'List sessions or projects, the newest first', [
    'list --since 7d --errors',
    'list projects',
    'list --project tidepool --json',
  ])
    .addArgument(
      new Argument('[what]', 'what to list')
        .choices(['sessions', 'projects'] as const)
        .default('sessions'),
    )
    .option('-n, --limit <count>', 'list at most this many; 0 lists all', limitCount)
    .action(async (what, flags) => {
      const { list } = await import('../run/list.ts');
      await list(await start(), what, flags);
    });
