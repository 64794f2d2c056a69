import { Argument } from '@commander-js/extra-typings';
import { type CommandDefinition, filteredCommand, limitCount } from '../common/options.ts';

export const listCommand: CommandDefinition = (start) =>
  filteredCommand('list', 'List sessions or projects, the newest first', [
    'list --since 7d --errors',
    'list --keyword "tide table" --relative-times',
    'list projects',
    'list --project tidepool --json',
  ])
    .addArgument(
      new Argument('[what]', 'what to list')
        .choices(['sessions', 'projects'] as const)
        .default('sessions'),
    )
    .option('-k, --keyword <words>', 'sessions with these words in their title or in one message')
    .option('-r, --regex', 'take the keyword for a regular expression')
    .option('-n, --limit <count>', 'list at most this many; 0 lists all', limitCount)
    .action(async (what, flags) => {
      const { list } = await import('../run/list.ts');
      await list(await start(), what, flags);
    });
