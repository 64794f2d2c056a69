import { type CommandDefinition, newCommand } from '../common/options.ts';

export const diffCommand: CommandDefinition = (start) =>
  newCommand(
    'diff',
    'Compare two sessions: their figures, their files, and what was said and done',
    ['diff 3f2a 9c41', 'diff last ./backup.jsonl --json'],
  )
    .argument('<first>', 'an id, its start, "last", or a file')
    .argument('<second>', 'another')
    .action(async (first, second) => {
      const { diff } = await import('../run/diff.ts');
      await diff(await start(), first, second);
    });
