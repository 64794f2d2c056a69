import { errorMessage, ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { ROUTES } from './routes.ts';

export const API_PREFIX = '/api/v1/';

export type WithCatalog = <Result>(
  work: (catalog: Catalog) => Result | Promise<Result>,
) => Promise<Result>;

export interface Answer {
  status: number;
  body: object;
}

export function apiError(status: number, message: string, hint: string): Answer {
  return { status, body: { error: { status, message, hint } } };
}

export async function answerApi(url: URL, withCatalog: WithCatalog, now: number): Promise<Answer> {
  const path = url.pathname.slice(API_PREFIX.length).replace(/\/$/, '');
  for (const [route, handle] of Object.entries(ROUTES)) {
    const [matched, id = ''] = new RegExp(`^${route.replace(':id', '([^/]+)')}$`).exec(path) ?? [];
    if (!matched) continue;
    try {
      const request = {
        now,
        id: decodeURIComponent(id),
        query: Object.fromEntries(url.searchParams),
      };
      return { status: 200, body: await withCatalog((catalog) => handle({ ...request, catalog })) };
    } catch (error) {
      if (error instanceof UserError)
        return apiError(
          error.exitCode === ExitCode.NotFound ? 404 : 400,
          error.message,
          error.hint,
        );
      return error instanceof URIError
        ? apiError(400, 'The path is not well encoded.', 'Write % as %25.')
        : apiError(500, errorMessage(error), 'Try again.');
    }
  }
  return apiError(
    404,
    'There is no such route.',
    `The routes are: ${Object.keys(ROUTES).join(', ')}.`,
  );
}
