import { listedCorrectionSchema } from '../src/site/browser-data/failure-list.ts';
import { listedCorrections } from '../src/site/views/lists.ts';
import { liveCollection } from './loader.ts';

/** Newest first. */
export const corrections = liveCollection({
  name: 'corrections',
  schema: listedCorrectionSchema,
  idOf: ({ key }) => key,
  list: ({ catalog }) => listedCorrections(catalog),
});
