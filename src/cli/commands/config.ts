import { type CommandDefinition, newCommand } from '../common/options.ts';

export const configCommand: CommandDefinition = (start, effects) => {
  const init = newCommand('init', 'Write a config file that lists every setting', [
    'config init',
    'config init --project',
  ])
    .option('--project', 'write .scrollback.toml in this folder')
    .action(async (_flags, command) => {
      const { initConfig } = await import('../run/config.ts');
      await initConfig(effects, command.optsWithGlobals());
    });

  const show = newCommand('show', 'Print the settings in force', ['config show']);
  show.action(async () => {
    const { showConfig } = await import('../run/config.ts');
    await showConfig(await start());
  });

  const path = newCommand('path', 'Print the path of your config file', ['config path']);
  path.action(async (_flags, command) => {
    const { configPath } = await import('../run/config.ts');
    await configPath(effects, command.optsWithGlobals());
  });

  return newCommand('config', 'Create, show or find the config file', [
    'config init',
    'config show',
    'config path',
  ])
    .addCommand(init)
    .addCommand(show)
    .addCommand(path);
};
