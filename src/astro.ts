import { fileURLToPath } from 'node:url';
import { withChosenSessions } from './astro-loader/chosen-sessions.ts';
import { fillStore } from './astro-loader/fill-store.ts';
import type { SessionsLoader, SessionsLoaderOptions } from './astro-loader/loader-types.ts';
import { parseOptions } from './astro-loader/options.ts';
import { sessionDataSchema } from './astro-loader/session-data.ts';

export type { SessionData, SessionsLoaderOptions } from './astro-loader/loader-types.ts';

/**
 * A build-time loader for `defineCollection`, with an entry for each chosen session. Unless it is
 * told otherwise, it follows the rules of a public build.
 */
export function sessionsLoader(given: SessionsLoaderOptions = {}): SessionsLoader {
  return {
    name: 'scrollback-sessions',
    schema: sessionDataSchema,
    async load(context) {
      // Astro goes on after an error in the config file, but stops at one in a loader.
      const options = parseOptions(given);
      const surroundings = { root: fileURLToPath(context.config.root), logger: context.logger };
      await withChosenSessions(options, surroundings, (catalog) => fillStore(catalog, context));
    },
  };
}
