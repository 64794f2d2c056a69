// What `npm run docs` writes the references from.

export { CONFIG_KEYS } from '../config/keys.ts';
export { PROJECT_KEYS } from '../config/schema.ts';
export { exportSchema } from '../export/json-schema.ts';
export { EXIT_MEANINGS } from '../base/errors.ts';
export { ERROR_KINDS } from './common/explain.ts';
export { examplesOf, FILTER_GROUP } from './common/options.ts';
export { createProgram } from './program.ts';
