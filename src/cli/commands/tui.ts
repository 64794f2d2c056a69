import { misuse } from '../common/misuse.ts';
import { type CommandDefinition, filteredCommand } from '../common/options.ts';

export const tuiCommand: CommandDefinition = (start, effects) =>
  filteredCommand('tui', 'Browse sessions in the terminal, as a bare "scrollback" does', [
    'tui',
    'tui --project tidepool --since 30d',
  ]).action(async (filter) => {
    if (!effects.stdin.isTTY || !effects.stdout.isTTY) {
      throw misuse(
        'The terminal browser needs a terminal.',
        'Over SSH, add -t. In a script, use list, search or export.',
      );
    }
    // The screen says that it is loading before the rest of the code is imported.
    const { Screen } = await import('../tui/screen.ts');
    const screen = new Screen(effects);
    try {
      screen.enter('Loading sessions...');
      const { browse } = await import('../run/tui.ts');
      await browse(await start(), screen, filter);
    } finally {
      screen.leave();
    }
  });
