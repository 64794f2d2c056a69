import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import type { WithScope } from '../operations/scope.ts';
import { type Answer, answerApi, API_PREFIX, apiError } from './api.ts';
import { readLivePage } from './live-page.ts';

export interface ServerOptions {
  folder: string;
  port: number;
  /** Open pages listen for rebuilds. */
  live: boolean;
  withScope: WithScope;
  /** Awaited before a file is sent. Gives the reason, if the folder must not be served as it is. */
  refusal: () => Promise<string | undefined>;
}

export interface SiteServer {
  url: string;
  /** Tells open pages that the site was built again. */
  announce(): void;
}

/**
 * Another site can point a name of its own at 127.0.0.1, and the browser would then let it read our
 * answers. So a request for any other name is refused.
 */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
/** Without the first of these, any site could include a data script and so read its content. */
const HEADERS = {
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "frame-ancestors 'self'",
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

function sendJson(response: ServerResponse, { status, body }: Answer): void {
  response
    .writeHead(status, { 'Content-Type': 'application/json; charset=utf-8' })
    .end(JSON.stringify(body));
}

export async function startServer({
  folder,
  port,
  live,
  withScope,
  refusal,
}: ServerOptions): Promise<SiteServer> {
  const sendFile = sirv(folder, { dev: true });
  const listeners = new Set<ServerResponse>();

  function addListener(response: ServerResponse): void {
    listeners.add(response);
    response.on('close', () => listeners.delete(response));
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    response.write(': listening\n\n');
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    if (!OWN_HOST.test(request.headers.host ?? '')) {
      const message = 'This server answers only to its own address.';
      sendJson(response, apiError(403, message, 'Use 127.0.0.1 or localhost.'));
      return;
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('Allow', 'GET, HEAD');
      sendJson(response, apiError(405, 'This server is read-only.', 'Use GET.'));
      return;
    }

    // Resolved against a base instead, a path that begins "//" would be read as a host.
    const target = request.url?.slice(1) ?? '';
    const url = new URL(`http://localhost/${target}`);
    const path = url.pathname.replace(/\/$/, '/index.html');
    // The site has some JSON files of its own under the API's prefix.
    if (path.startsWith(API_PREFIX) && !path.endsWith('.json')) {
      sendJson(response, await answerApi(url, withScope));
      return;
    }
    if (live && path === '/events') {
      addListener(response);
      return;
    }

    const reason = await refusal();
    if (reason !== undefined) {
      response.writeHead(503, { 'Content-Type': 'text/plain; charset=utf-8' }).end(reason);
      return;
    }
    const livePage = live ? await readLivePage(folder, path) : undefined;
    if (livePage === undefined) sendFile(request, response);
    else response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(livePage);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.destroy());
  });
  server.listen(port, '127.0.0.1');
  await once(server, 'listening').catch((cause: unknown) => {
    const problem = errorCode(cause) === 'EADDRINUSE' ? 'is in use' : 'cannot be used';
    throw new UserError(`Port ${port} ${problem}.`, {
      hint: 'Choose another with --port, or --port 0 for any free one.',
      exitCode: ExitCode.Io,
      cause,
    });
  });
  const address = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${address.port}/`,
    announce() {
      for (const listener of listeners) listener.write('data: built\n\n');
    },
  };
}
