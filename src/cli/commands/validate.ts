import { type CommandDefinition, newCommand } from '../common/options.ts';

export const validateCommand: CommandDefinition = (start) =>
  newCommand(
    'validate',
    'Check the sources and the archive for damage, and report changes in the format',
    ['validate', 'validate --source session.jsonl --json'],
  )
    .alias('verify')
    .action(async () => {
      const { validate } = await import('../run/validate.ts');
      await validate(await start());
    });
