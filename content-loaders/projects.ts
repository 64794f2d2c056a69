import * as z from 'zod';
import {
  projectCard,
  projectFilesPage,
  type ProjectFilesView,
  projectPage,
  type ProjectPageView,
} from '../src/site/views/project.ts';
import { defineLoader } from './loader.ts';
import { projectSchema, view } from './schemas.ts';

const schema = projectSchema.extend({
  url: z.string(),
  sessions: z.int(),
  cost: z.string(),
  ended: z.iso.datetime().optional(),
  page: view<ProjectPageView>(),
  files: view<ProjectFilesView>(),
});

const loader = defineLoader<z.infer<typeof schema>>({
  name: 'projects',
  idOf: ({ slug }) => slug,
  list: (site) => site.projects.map((project) => ({ ...projectCard(site, project) })),
  load(site, slug, page) {
    const project = site.projects.find((one) => one.slug === slug);
    const content =
      page === 'files.html'
        ? { files: projectFilesPage(site, slug) }
        : { page: projectPage(site, slug, page) };
    return project && { ...projectCard(site, project), ...content };
  },
});

export const projects = { loader, schema };
