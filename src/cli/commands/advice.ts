import { type CommandDefinition, filteredCommand, limitCount } from '../common/options.ts';

export const adviceCommand: CommandDefinition = (start) =>
  filteredCommand('advice', "Suggest what to put in each project's CLAUDE.md or AGENTS.md", [
    'advice',
    'advice --project tidepool --since 30d',
  ])
    .option(
      '-n, --limit <count>',
      'list at most this many of each kind for a project; 0 lists all',
      limitCount,
    )
    .action(async (flags) => {
      const { advice } = await import('../run/advice.ts');
      await advice(await start(), flags);
    });
