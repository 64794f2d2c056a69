import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import { SITE_POLICY } from '../site/browser-data/content-policy.ts';
import { type Answer, answerApi, API_PREFIX, apiError, type WithCatalog } from './api.ts';

export interface ServerOptions {
  folder: string;
  port: number;
  /** Open pages listen for rebuilds. */
  live: boolean;
  withCatalog: WithCatalog;
  now: () => number;
}

export interface SiteServer {
  url: string;
  /** Tells open pages that the site was built again. */
  announce(): void;
}

/** Another site can point a name of its own at 127.0.0.1, and would then be allowed to read the answers. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
/** The data scripts would otherwise run in, and so hand their content to, any page that includes them. */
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

/** The files on disk stay as they are: only a page served while watching may connect back. */
function madeLive(page: string): string {
  const connecting = page.replace(
    /(<meta http-equiv="Content-Security-Policy" content=")[^"]*/,
    `$1${SITE_POLICY}; connect-src 'self'`,
  );
  return connecting.replace('</head>', '<script defer src="/assets/live.js"></script></head>');
}

export async function startServer({
  folder,
  port,
  live,
  withCatalog,
  now,
}: ServerOptions): Promise<SiteServer> {
  const files = sirv(folder, { dev: true });
  const listeners = new Set<ServerResponse>();

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    if (!OWN_HOST.test(request.headers.host ?? '')) {
      sendJson(
        response,
        apiError(
          403,
          'This server answers only to its own address.',
          'Use 127.0.0.1 or localhost.',
        ),
      );
      return;
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      sendJson(
        response.setHeader('Allow', 'GET, HEAD'),
        apiError(405, 'This server is read-only.', 'Use GET.'),
      );
      return;
    }
    const url = new URL(`http://localhost/${request.url?.slice(1) ?? ''}`);
    const path = url.pathname.replace(/\/$/, '/index.html');
    if (path.startsWith(API_PREFIX) && !path.endsWith('.json')) {
      sendJson(response, await answerApi(url, withCatalog, now()));
      return;
    }
    if (live && path === '/events') {
      listeners.add(
        response
          .writeHead(200, { 'Content-Type': 'text/event-stream' })
          .on('close', () => listeners.delete(response)),
      );
      response.write(': listening\n\n');
      return;
    }
    const page =
      live && /^(?:\/\w[\w.-]*)+\.html$/.test(path)
        ? await readFile(join(folder, path), 'utf8').catch(() => undefined)
        : undefined;
    if (page === undefined) files(request, response);
    else
      response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(madeLive(page));
  };

  const server = createServer(
    (request, response) => void respond(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    const problem = errorCode(cause) === 'EADDRINUSE' ? 'is in use' : 'cannot be used';
    throw new UserError(`Port ${port} ${problem}.`, {
      hint: 'Choose another with --port, or --port 0 for any free one.',
      exitCode: ExitCode.Io,
      cause,
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    announce() {
      for (const listener of listeners) listener.write('data: built\n\n');
    },
  };
}
