import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { parseSpan } from '../../base/dates.ts';
import { errorMessage } from '../../base/errors.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { createMcpServer } from '../../mcp/server.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { servedScope } from '../common/served-scope.ts';

/** What can be refused without reading anything, which would delay the first answer. */
function checkFlags({ options, settings, now }: Context, { since, until }: Filter): void {
  if (options.redact === false) {
    throw misuse(
      'The MCP server always redacts, since its replies are sent to a model.',
      'Leave out --no-redact.',
    );
  }
  const clock = { now: now(), timeZone: settings.time_zone };
  parseSpan({ since, until }, clock);
}

export function mcp(context: Context, limits: Filter): void {
  const { effects, log } = context;
  checkFlags(context, limits);
  const withScope = servedScope(context, limits);
  serveStdio(() => createMcpServer(withScope), {
    transport: new StdioServerTransport(effects.stdin, effects.stdout),
    onerror: (error) => log.say('warn', errorMessage(error)),
  });
  // The client has gone. A long first reading may be under way, and it is safe to cut short.
  effects.stdin.once('end', () =>
    setImmediate(() => effects.stdout.write('', () => process.exit())),
  );
}
