import { listedFailureSchema } from '../src/site/browser-data/failure-list.ts';
import { liveCollection } from './loader.ts';

/** Newest first. */
export const failures = liveCollection({
  name: 'failures',
  schema: listedFailureSchema,
  idOf: ({ key }) => key,
  list: (site) => site.failures(),
});
