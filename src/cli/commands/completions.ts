import { Argument } from '@commander-js/extra-typings';
import { SHELLS } from '../../config/choices.ts';
import { type CommandDefinition, newCommand } from '../common/options.ts';

export const completionsCommand: CommandDefinition = () =>
  newCommand(
    'completions',
    'Print a script that completes commands, options, session ids and projects',
    [
      'completions bash > ~/.local/share/bash-completion/completions/scrollback',
      'completions fish > ~/.config/fish/completions/scrollback.fish',
    ],
  )
    .addArgument(new Argument('<shell>', 'your shell').choices(SHELLS))
    .action(async (shell) => {
      const { script } = await import('@bomb.sh/tab');
      script(shell, 'scrollback', 'scrollback');
    });
