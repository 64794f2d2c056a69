import {
  projectCardSchema,
  projectFilesPageSchema,
  projectPageSchema,
} from '../src/site/content/project-page.ts';
import { projectCard, projectFilesPage, projectPage } from '../src/site/views/project.ts';
import { liveCollection } from './loader.ts';

export const projects = liveCollection({
  name: 'projects',
  schema: projectCardSchema.extend({
    /** A page of its sessions. */
    page: projectPageSchema.optional(),
    /** The page of its files and commits. */
    files: projectFilesPageSchema.optional(),
  }),
  idOf: ({ slug }) => slug,
  list: (site) => site.projects.map((project) => projectCard(site, project)),
  load(site, slug, file) {
    const project = site.projects.find((one) => one.slug === slug);
    if (!project) return undefined;
    const card = projectCard(site, project);
    if (file === 'files.html') return { ...card, files: projectFilesPage(site, slug) };
    return { ...card, page: projectPage(site, slug, file) };
  },
});
