import { defineLiveCollection } from 'astro:content';
import { configs } from '../content-loaders/configs.ts';
import { failures } from '../content-loaders/failures.ts';
import { files } from '../content-loaders/files.ts';
import { notes } from '../content-loaders/notes.ts';
import { projects } from '../content-loaders/projects.ts';
import { sessions } from '../content-loaders/sessions.ts';

export const collections = {
  configs: defineLiveCollection(configs),
  failures: defineLiveCollection(failures),
  files: defineLiveCollection(files),
  notes: defineLiveCollection(notes),
  projects: defineLiveCollection(projects),
  sessions: defineLiveCollection(sessions),
};
