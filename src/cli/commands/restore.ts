import { type CommandDefinition, newCommand } from '../common/options.ts';

export const restoreCommand: CommandDefinition = (start) =>
  newCommand('restore', "Write a session's original files back out, unredacted and byte for byte", [
    'restore 3f2a --to recovered',
    'restore last --to ~/.claude',
  ])
    .argument('<session>', 'an id, its start, or "last"')
    .requiredOption('--to <dir>', 'the folder to write in, laid out as a Claude directory')
    .action(async (name, { to }) => {
      const [context, { readingNamed }, { restore }] = await Promise.all([
        start(),
        import('../common/sessions.ts'),
        import('../../archive/restore.ts'),
      ]);
      const files = await readingNamed(context, [name], (catalog, sessions) =>
        sessions.flatMap(({ id, linkedFiles }) => [
          ...(catalog.inputOf(id)?.files ?? []),
          ...catalog.input.plans.filter(({ relativePath }) => linkedFiles.includes(relativePath)),
        ]),
      );
      const written = await restore(files, context.pathOf(to));
      await context.out.data({ files: written }, () =>
        written.map((path) => context.out.paint(path)),
      );
    });
