import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const reportCommand: CommandDefinition = (start) =>
  filteredCommand('report', 'Say what was done in a period, as Markdown for a stand-up', [
    'report yesterday',
    'report last-week --project tidepool',
    'report 2026-06 --json',
    'report --since 2026-06-15 --until 2026-06-17',
  ])
    .argument('[period...]', 'such as yesterday, this-week or 2026-06; by default, last-week')
    .option('--all', 'list every request, session and file')
    .option('--links <address>', 'link each line to its turn in the site at an address or folder')
    .option('--time-zone <zone>', 'the zone in which days are counted')
    .action(async (words, flags) => {
      const { report } = await import('../run/report.ts');
      await report(await start({ time_zone: flags.timeZone }), words.join(' '), flags);
    });
