import { type CommandDefinition, newCommand } from '../common/options.ts';

export const restoreCommand: CommandDefinition = (start) =>
  newCommand('restore', "Write a session's original files back out, unredacted and byte for byte", [
    'restore 3f2a --to recovered',
    'restore last --to ~/.claude',
  ])
    .argument('<session>', 'an id, its start, or "last"')
    .requiredOption('--to <dir>', 'the folder to write in, laid out as a Claude directory')
    .action(async (name, { to }) => {
      const { restoreSession } = await import('../run/restore.ts');
      await restoreSession(await start(), name, to);
    });
