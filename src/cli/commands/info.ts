import { type CommandDefinition, newCommand } from '../common/options.ts';

export const infoCommand: CommandDefinition = (start) =>
  newCommand('info', 'Describe one session', [
    'info last',
    'info 3f2a --json',
    'info ./session.jsonl',
  ])
    .argument('[session]', 'an id, its start, "last", or a file', 'last')
    .action(async (name) => {
      const { info } = await import('../run/info.ts');
      await info(await start(), name);
    });
