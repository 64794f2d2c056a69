import { Command, type CommandUnknownOpts, Help, Option } from '@commander-js/extra-typings';
import manifest from '../../package.json' with { type: 'json' };
import { LOG_LEVELS } from '../config/choices.ts';
import { COMMANDS } from './commands/index.ts';
import type { Effects } from './common/effects.ts';
import { HELP_HINT } from './common/explain.ts';
import { amount, repeated, type Start } from './common/options.ts';

/** Commander passes its settings on only to commands that it makes itself, and ours are added. */
function inheritSettings(command: CommandUnknownOpts, program: CommandUnknownOpts): void {
  command.copyInheritedSettings(program);
  for (const subcommand of command.commands) inheritSettings(subcommand, program);
}

/** Commander lists the options first, and they would push the commands off the screen. */
function helpWithOptionsLast(command: CommandUnknownOpts, helper: Help): string {
  const sections = Help.prototype.formatHelp.call(helper, command, helper).trimEnd().split('\n\n');
  const options = sections.filter((section) => section.startsWith('Options:'));
  const others = sections.filter((section) => !options.includes(section));
  return `${[...others, ...options].join('\n\n')}\n`;
}

/** Defines every command. Each imports the code that does its work only when it runs. */
export function createProgram(effects: Effects, { printsErrors = true } = {}): CommandUnknownOpts {
  const program = new Command('scrollback')
    .description(manifest.description)
    .version(manifest.version)
    .option(
      '--source <path>',
      "an agent's folder, a folder of transcripts or a file; may be repeated",
      repeated,
    )
    .option('--claude-dir <path>', 'the same as --source', repeated)
    .option('--all-sources', 'everything in the archive, whatever its source')
    .option('--sample', 'the invented sample, and none of your data')
    .option('--data-dir <dir>', 'where the archive, cache and notes are kept')
    .option('--config <file>', 'the config file')
    .option('--read-projects', 'read project folders even though --source is given')
    .option('--no-redact', 'leave secrets in the output')
    .option('--jobs <count>', 'how many cores to use', amount)
    .option('--json', 'print data and errors as JSON')
    .option('--relative-times', 'print times as ages, such as "3 days ago"')
    .option('-q, --quiet', 'print only data and errors')
    .option('-v, --verbose', 'print details')
    .option('--no-color', 'never use colour')
    .option('--no-pager', 'never use a pager')
    .addOption(
      new Option('--log-level <level>', 'how much to print on standard error').choices(LOG_LEVELS),
    )
    .option('--log-file <file>', 'also append messages to a file')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => effects.stdout.write(text),
      writeErr: (text) => {
        if (printsErrors) effects.stderr.write(text);
      },
    })
    .showHelpAfterError(HELP_HINT)
    .exitOverride();

  const start: Start = async (overrides, tolerance) => {
    const { createContext } = await import('./common/context.ts');
    return createContext(effects, program.opts(), overrides, tolerance);
  };
  for (const [group, definitions] of Object.entries(COMMANDS)) {
    for (const define of definitions) {
      const command = define(start, effects).helpGroup(`${group}:`);
      inheritSettings(command, program);
      program.addCommand(command);
    }
  }
  program.commandsGroup('Setting up:').helpCommand('help [command]', 'Show the help of a command');
  // This comes last, so that the commands do not inherit it.
  program.configureHelp({ formatHelp: helpWithOptionsLast });
  return program;
}
