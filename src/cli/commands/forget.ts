import { type CommandDefinition, newCommand, repeated } from '../common/options.ts';

export const forgetCommand: CommandDefinition = (start) =>
  newCommand('forget', 'Remove sessions from the archive for good', [
    'forget 3f2a',
    'forget --project tidepool',
    'forget --agent codex',
    'forget --older-than 1y --dry-run',
  ])
    .argument('[sessions...]', 'ids, or their starts')
    .option('-s, --session <id>', 'the same; may be repeated', repeated)
    .option(
      '-p, --project <name>',
      'a project, by its exact name or path; may be repeated',
      repeated,
    )
    .option('--agent <id>', 'an agent, such as codex or gemini; may be repeated', repeated)
    .option('--older-than <date>', 'sessions that ended before a date, or longer ago than an age')
    .option('--exclude-session <id>', 'keep a session; may be repeated', repeated)
    .option('-y, --yes', 'do not ask')
    .option('--dry-run', 'only show what would be removed')
    .action(async (names, flags) => {
      const { forgetSessions } = await import('../run/forget.ts');
      const allNames = [...names, ...(flags.session ?? [])];
      await forgetSessions(await start(), { ...flags, names: allNames });
    });
