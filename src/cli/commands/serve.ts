import { amount, type CommandDefinition, siteCommand } from '../common/options.ts';

export const serveCommand: CommandDefinition = (start) =>
  siteCommand('serve', 'Build the site, and serve it and the HTTP API on this machine only', [
    'serve --watch',
    'serve --port 8080 --project tidepool',
  ])
    .option('--port <port>', 'the port on 127.0.0.1; 0 takes any free one', amount)
    .option('-w, --watch', 'rebuild when a session changes, and refresh open pages')
    .option('--debounce <ms>', 'how long to wait for writing to pause', amount)
    .option('-o, --out <dir>', 'the folder to build in (default: one in the cache)')
    .action(async (flags) => {
      const context = await start({
        index: flags.index,
        'serve.port': flags.port,
        'serve.debounce_ms': flags.debounce,
      });
      const { serve } = await import('../run/serve.ts');
      await serve(context, flags);
    });
