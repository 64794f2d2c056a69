import { type CommandDefinition, newCommand } from '../common/options.ts';

export const captureCommand: CommandDefinition = (start) =>
  newCommand('capture', 'Copy what is new into the archive, and do nothing else', [
    'capture',
    'capture --quiet',
  ]).action(async () => {
    const { capture } = await import('../run/capture.ts');
    await capture(await start());
  });
