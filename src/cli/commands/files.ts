import { type CommandDefinition, filteredCommand, newCommand } from '../common/options.ts';

export const filesCommand: CommandDefinition = (start) => {
  const list = filteredCommand('list', 'List the files that sessions read, searched and changed', [
    'files --project tidepool',
    'files --session last --json',
  ]).action(async (filter) => {
    const { listFiles } = await import('../run/files.ts');
    await listFiles(await start(), filter);
  });

  const log = filteredCommand(
    'log',
    'Show every recorded change to a file, with the prompt behind it',
    ['files log src/zone.ts'],
  )
    .argument('<path>', 'the file, or the end of its path')
    .action(async (path, filter) => {
      const { logFile } = await import('../run/files-log.ts');
      await logFile(await start(), path, filter);
    });

  const show = filteredCommand('show', 'Print a file as it was, from backups and transcripts', [
    'files show src/zone.ts --at v2',
    'files show zone.ts --at 2026-06-09T09:05 --compare v1',
    'files show src/zone.ts --no-redact -o recovered.ts',
  ])
    .argument('<path>', 'the file, or the end of its path')
    .option('--at <when>', 'a version (2 or v2) or a time; by default the latest')
    .option('--compare <when>', 'print the differences from another version')
    .option('-o, --output <path>', 'write it to a file')
    .option('--overwrite', 'replace that file if it exists')
    .action(async (path, flags) => {
      const { showFile } = await import('../run/files-show.ts');
      await showFile(await start(), path, flags);
    });

  return newCommand('files', 'Show what happened to files, and why', [
    'files --project tidepool',
    'files log src/zone.ts',
    'files show src/zone.ts --at v2',
  ])
    .addCommand(list, { isDefault: true })
    .addCommand(log)
    .addCommand(show);
};
