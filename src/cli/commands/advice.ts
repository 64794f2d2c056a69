import { amount, type CommandDefinition, filteredCommand } from '../common/options.ts';

export const adviceCommand: CommandDefinition = (start) =>
  filteredCommand('advice', "Suggest what to put in each project's CLAUDE.md or AGENTS.md", [
    'advice',
    'advice --project tidepool --since 30d',
  ])
    .option('-n, --limit <count>', 'list at most this many of each kind for a project', amount)
    .action(async (flags) => {
      const { advice } = await import('../run/advice.ts');
      await advice(await start(), flags);
    });
