import { ExitCode, UserError } from '../../base/errors.ts';
import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const tuiCommand: CommandDefinition = (start, effects) =>
  filteredCommand('tui', 'Browse sessions in the terminal', [
    'tui',
    'tui --project tidepool --since 30d',
  ]).action(async (filter) => {
    if (!effects.stdin.isTTY || !effects.stdout.isTTY) {
      throw new UserError('The terminal browser needs a terminal.', {
        hint: 'Over SSH, add -t. In a script, use list, search or export.',
        exitCode: ExitCode.Usage,
      });
    }
    // The first paint comes before anything else is loaded.
    const { Screen } = await import('../tui/screen.ts');
    const screen = new Screen(effects);
    try {
      screen.enter('Loading sessions…');
      const [context, { browse }] = await Promise.all([start(), import('../run/tui.ts')]);
      await browse(context, screen, filter);
    } finally {
      screen.leave();
    }
  });
