import { about } from '../content-loaders/about.ts';
import { advice } from '../content-loaders/advice.ts';
import { configs } from '../content-loaders/configs.ts';
import { corrections } from '../content-loaders/corrections.ts';
import { costs } from '../content-loaders/costs.ts';
import { failures } from '../content-loaders/failures.ts';
import { files } from '../content-loaders/files.ts';
import { notes } from '../content-loaders/notes.ts';
import { projects } from '../content-loaders/projects.ts';
import { reports } from '../content-loaders/reports.ts';
import { sessions } from '../content-loaders/sessions.ts';
import { usage } from '../content-loaders/usage.ts';

export const collections = {
  about,
  advice,
  configs,
  corrections,
  costs,
  failures,
  files,
  notes,
  projects,
  reports,
  sessions,
  usage,
};
