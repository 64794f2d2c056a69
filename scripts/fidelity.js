import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureCompiled, LIB } from './compile/stamp.js';
import { NOT_COUNTED, OTHER_ELEMENTS, transcriptElements } from './fidelity/elements.js';
import { claudeFiles, PROJECT_FILES } from './fidelity/fixture.js';
import { writeFiles } from './sample/write.js';

// Checks that each element of Claude Code's data arrives, with its value and type, in an output that is not lossless.

/** @param {unknown} value @param {string[]} path @returns {unknown[]} Every value at a path, through any lists. */
function valuesAt(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  const [key, ...rest] = path;
  if (key === undefined) return [value];
  return typeof value === 'object' && value !== null ? valuesAt(Reflect.get(value, key), rest) : [];
}

await ensureCompiled();
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'scrollback-fidelity-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const [source, project] = [join(scratch, 'claude'), join(scratch, 'project')];
writeFiles(source, claudeFiles(project));
writeFiles(project, PROJECT_FILES);

const during = '2026-03-02T09:01:00Z';
const env = {
  ...process.env,
  XDG_CONFIG_HOME: scratch,
  GIT_AUTHOR_DATE: during,
  GIT_COMMITTER_DATE: during,
};
for (const args of [['init'], ['commit', '--allow-empty', '-m', 'During the session']]) {
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: project,
    env,
    stdio: 'pipe',
  });
}

const commands = {
  export: 'export last --format json --detailed',
  snapshots: 'snapshots',
  backup: 'files show a.ts --at v1',
  commits: 'commits',
};
const flags = [
  '--source',
  source,
  '--data-dir',
  join(scratch, 'data'),
  '--read-projects',
  '--json',
  '--quiet',
];
/** @type {Map<string, unknown>} */
const outputs = new Map();
for (const [name, line] of Object.entries(commands)) {
  outputs.set(
    name,
    JSON.parse(
      execFileSync(process.execPath, [join(LIB, 'cli.js'), ...line.split(' '), ...flags], {
        env,
        encoding: 'utf8',
      }),
    ),
  );
}

for (const [title, elements] of Object.entries({
  'Transcript elements': transcriptElements(project),
  'Other elements': OTHER_ELEMENTS,
})) {
  const missing = elements.filter(
    ([, output, path, ...values]) =>
      !values.every((value) => valuesAt(outputs.get(output), path.split('.')).includes(value)),
  );
  console.log(`${title}: ${elements.length - missing.length} of ${elements.length}`);
  for (const [id, output, path] of missing) console.error(`  ${id} is not at ${path} in ${output}`);
  if (missing.length > 0) process.exitCode = 1;
}
console.log(['Not counted:', ...NOT_COUNTED].join('\n  '));
