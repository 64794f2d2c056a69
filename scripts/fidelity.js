import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureCompiled, LIB } from './compile/stamp.js';
import { NOT_COUNTED, OTHER_ELEMENTS, transcriptElements } from './fidelity/elements.js';
import { claudeFiles, PROJECT_FILES } from './fidelity/fixture.js';
import { writeFiles } from './sample/write.js';

/** @import { Element } from './fidelity/elements.js' */

// Checks that each element of Claude Code's data arrives, with its value and type, in an output
// that is not lossless.

/** The commands whose JSON is searched, by the name that an element gives as its `output`. */
const COMMANDS = {
  export: 'export last --format json --detailed',
  snapshots: 'snapshots',
  backup: 'files show a.ts --at v1',
  commits: 'commits',
};
const DURING_THE_SESSION = '2026-03-02T09:01:00Z';

await ensureCompiled();
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'scrollback-fidelity-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const source = join(scratch, 'claude');
const project = join(scratch, 'project');
const env = {
  ...process.env,
  XDG_CONFIG_HOME: scratch,
  GIT_AUTHOR_DATE: DURING_THE_SESSION,
  GIT_COMMITTER_DATE: DURING_THE_SESSION,
};

/** @param {...string} args */
function git(...args) {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...author, ...args], { cwd: project, env, stdio: 'pipe' });
}

/** @param {string} line @returns {unknown} */
function jsonOf(line) {
  const places = ['--source', source, '--data-dir', join(scratch, 'data'), '--read-projects'];
  const args = [join(LIB, 'cli.js'), ...line.split(' '), ...places, '--json', '--quiet'];
  return JSON.parse(execFileSync(process.execPath, args, { env, encoding: 'utf8' }));
}

/**
 * Every value at a path, through any lists on the way.
 * @param {unknown} value
 * @param {string[]} path
 * @returns {unknown[]}
 */
function valuesAt(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  const [key, ...rest] = path;
  if (key === undefined) return [value];
  return typeof value === 'object' && value !== null ? valuesAt(Reflect.get(value, key), rest) : [];
}

/** @param {string} title @param {Element[]} elements @param {Map<string, unknown>} outputs */
function check(title, elements, outputs) {
  const missing = elements.filter(({ output, path, values }) => {
    const found = valuesAt(outputs.get(output), path.split('.'));
    return values.some((value) => !found.includes(value));
  });
  console.log(`${title}: ${elements.length - missing.length} of ${elements.length}`);
  for (const { id, output, path } of missing) {
    console.error(`  ${id} is not at ${path} in ${output}`);
    process.exitCode = 1;
  }
}

writeFiles(source, claudeFiles(project));
writeFiles(project, PROJECT_FILES);
git('init');
git('commit', '--allow-empty', '-m', 'During the session');

const outputs = new Map(Object.entries(COMMANDS).map(([name, line]) => [name, jsonOf(line)]));
check('Transcript elements', transcriptElements(project), outputs);
check('Other elements', OTHER_ELEMENTS, outputs);
console.log(['Not counted:', ...NOT_COUNTED].join('\n  '));
