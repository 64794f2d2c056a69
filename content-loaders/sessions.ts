import * as z from 'zod';
import type { SessionPageView } from '../src/site/views/session/pages.ts';
import { singleFileView, type SingleFileView } from '../src/site/views/session/single-file.ts';
import { defineLoader } from './loader.ts';
import { projectSchema, view } from './schemas.ts';

const schema = z.object({
  id: z.string(),
  title: z.string(),
  project: projectSchema,
  ended: z.iso.datetime().optional(),
  page: view<SessionPageView>(),
  singleFile: view<SingleFileView>(),
});

const loader = defineLoader<z.infer<typeof schema>>({
  name: 'sessions',
  idOf: ({ id }) => id,
  list: ({ catalog }) => catalog.sessions,
  load(site, id, file) {
    const summary = site.catalog.summary(id);
    if (!summary) return undefined;
    const pages = site.sessionPages(id);
    return file === ''
      ? { ...summary, singleFile: singleFileView(pages) }
      : { ...summary, page: pages.view(file) };
  },
});

export const sessions = { loader, schema };
