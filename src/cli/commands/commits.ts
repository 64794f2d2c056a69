import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const commitsCommand: CommandDefinition = (start) =>
  filteredCommand('commits', 'List the commits made in sessions, or find the session behind one', [
    'commits --project tidepool',
    'commits a41f9c2',
    'commits HEAD',
  ])
    .argument('[hash]', "a commit's hash or its start, or a name such as HEAD")
    .option('--time-zone <zone>', 'the zone in which days are counted')
    .action(async (hash, filter) => {
      const { commits } = await import('../run/commits.ts');
      await commits(await start({ time_zone: filter.timeZone }), hash, filter);
    });
