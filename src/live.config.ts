import { configs } from '../content-loaders/configs.ts';
import { failures } from '../content-loaders/failures.ts';
import { files } from '../content-loaders/files.ts';
import { notes } from '../content-loaders/notes.ts';
import { projects } from '../content-loaders/projects.ts';
import { sessions } from '../content-loaders/sessions.ts';

// These do not go through `defineLiveCollection`, which only checks its argument and its caller. It looks for `/src/`
// or `/chunks/` in the stack, so once compiled it would throw wherever the package's own path holds either.
const type = 'live' as const;

export const collections = {
  configs: { type, ...configs },
  failures: { type, ...failures },
  files: { type, ...files },
  notes: { type, ...notes },
  projects: { type, ...projects },
  sessions: { type, ...sessions },
};
