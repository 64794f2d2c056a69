import { writeTree } from './files.ts';

export { transcript } from '../../scripts/sample/builder/transcript.js';

/**
 * Writes sessions into a new Claude directory, and returns its path.
 *
 *     claudeDir(transcript('one').prompt('List it').reply('One file.'))
 */
export function claudeDir(...sessions) {
  return writeTree(Object.assign({}, ...sessions.map((session) => session.files())));
}
