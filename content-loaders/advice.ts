import { projectAdvice } from '../src/catalog/queries/advice.ts';
import { projectAdviceSchema } from '../src/model/advice.ts';
import { liveCollection } from './loader.ts';

/** One entry for each project that has any. */
export const advice = liveCollection({
  name: 'advice',
  schema: projectAdviceSchema,
  idOf: ({ project }) => project.slug,
  list: ({ catalog }) => projectAdvice(catalog, catalog.sessions),
});
