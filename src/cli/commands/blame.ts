import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const blameCommand: CommandDefinition = (start) =>
  filteredCommand('blame', "Say which session and prompt wrote each of a file's lines", [
    'blame src/zone.ts',
    'blame src/zone.ts:12',
    'blame src/zone.ts:10-20 --json',
  ])
    .argument('<file>', 'a file, or FILE:LINE, or FILE:FIRST-LAST')
    .action(async (file, filter) => {
      const { blameFile } = await import('../run/blame.ts');
      await blameFile(await start(), file, filter);
    });
