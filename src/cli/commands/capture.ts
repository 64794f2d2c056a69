import { plural } from '../../base/format.ts';
import { type CommandDefinition, newCommand } from '../common/options.ts';

export const captureCommand: CommandDefinition = (start) =>
  newCommand('capture', 'Copy what is new into the archive, and do nothing else', [
    'capture',
    'capture --quiet',
  ]).action(async () => {
    const [context, { captureAndRetain }, { exclusively }] = await Promise.all([
      start(),
      import('../common/retention.ts'),
      import('../common/sessions.ts'),
    ]);
    const { captured, sessions, notices } = await exclusively(context, () =>
      captureAndRetain(context, { capture: true }),
    );
    context.log.notices(notices);
    // A hook or cron job should hear nothing when all is well.
    context.log.say(
      context.effects.stderr.isTTY ? 'info' : 'debug',
      `Captured ${plural(captured, 'new or changed file')}.`,
    );
    await context.out.data({ captured, sessions: sessions.length, notices }, () => []);
  });
