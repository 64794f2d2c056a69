import { Option } from '@commander-js/extra-typings';
import { ROLES } from '../../model/session.ts';
import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const watchCommand: CommandDefinition = (start) =>
  filteredCommand('watch', 'Follow active sessions, printing each step as it is written', [
    'watch',
    'watch --project tidepool --role assistant',
    'watch --json',
  ])
    .addOption(new Option('--role <role>', 'only what one side says or does').choices(ROLES))
    .action(async (flags) => {
      const { watch } = await import('../run/watch.ts');
      await watch(await start(), flags);
    });
