import { structuredPatch } from 'diff';

/** @import { Transcript } from './builder/transcript.js' */

// The commonest calls, with results in the form that Claude Code gives them.

/** @param {Transcript} session @param {string} file @returns {string} */
const pathIn = (session, file) => `${session.options.cwd}/${file}`;

/** A file's text as the Read tool gives it. @param {string} text */
export function numbered(text) {
  const lines = text.split('\n').map((line, index) => `${index + 1}\t${line}`);
  return lines.join('\n');
}

/** @param {Transcript} session @param {string} file @param {string} text */
export function read(session, file, text) {
  session.call('Read', { file_path: pathIn(session, file) }, numbered(text));
}

/**
 * @param {Transcript} session
 * @param {string} file
 * @param {string} text What the file holds before.
 * @param {string} from
 * @param {string} to
 * @returns {string} What it holds afterwards.
 */
export function edit(session, file, text, from, to) {
  if (!text.includes(from)) throw new Error(`${file} does not hold the text to replace.`);
  const after = text.replace(from, () => to);
  const hunks = structuredPatch('', '', `${text}\n`, `${after}\n`, '', '', { context: 3 }).hunks;
  const input = { file_path: pathIn(session, file), old_string: from, new_string: to };
  session.call('Edit', input, `The file ${input.file_path} has been updated.`, {
    toolUseResult: { structuredPatch: hunks },
  });
  return after;
}

/** @param {Transcript} session @param {string} file @param {string} content */
export function write(session, file, content) {
  const path = pathIn(session, file);
  session.call('Write', { file_path: path, content }, `File created successfully at: ${path}`, {
    toolUseResult: { type: 'create', structuredPatch: [] },
  });
}

/**
 * @param {Transcript} session
 * @param {string} description
 * @param {string} command
 * @param {string} output
 * @param {number} [seconds]
 */
export function bash(session, description, command, output, seconds = 0.6) {
  session.call('Bash', { command, description }, output, { seconds });
}

/**
 * @param {Transcript} session
 * @param {string[]} tasks
 * @param {number} done How many are complete. The next is in progress.
 */
export function todos(session, tasks, done) {
  const list = tasks.map((content, index) => {
    const unfinished = index === done ? 'in_progress' : 'pending';
    return { content, activeForm: content, status: index < done ? 'completed' : unfinished };
  });
  session.call('TodoWrite', { todos: list }, 'Todos have been modified successfully.');
}
