import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import manifest from '../../package.json' with { type: 'json' };
import { TEMPLATES_ENTRY } from './renderer.js';
import { LIB, ROOT } from './stamp.js';

const PROFILER = '@secretlint/profiler';

/**
 * Each is a module with all that it imports, but for what an earlier one has. In a file for each
 * piece that commands share, a build with nothing to do would open 190, and take a third longer.
 */
const SHARED_FILES = [
  { name: 'program', test: /src[\\/]cli[\\/]program\.ts$/, priority: 3 },
  { name: 'core', test: /src[\\/]cli[\\/]run[\\/]build\.ts$/, priority: 2 },
  { name: 'prepare', test: /src[\\/]catalog[\\/]prepare-all\.ts$/, priority: 1 },
  { name: 'write', test: /src[\\/]site[\\/]build[\\/]write\.ts$/, priority: 0 },
];

/**
 * secretlint's profiler keeps every timing and searches them all for each new one, so a scan would
 * slow down with each file. It has no switch.
 * @type {import('rolldown').Plugin}
 */
const withoutProfiler = {
  name: 'without-profiler',
  resolveId: (id) => (id === PROFILER ? `\0${PROFILER}` : null),
  load: (id) =>
    id === `\0${PROFILER}` ? 'export const secretLintProfiler = { mark() {} };' : null,
};

/**
 * Bundles all that runs in Node, as ES modules. The libraries in `dependencies` are loaded from
 * `node_modules`, since they have programs, binaries or a worker's script beside them. All others
 * are bundled. What is imported lazily stays apart.
 * @returns {Promise<string[]>} The files that were bundled.
 */
export async function compileCommand() {
  const { output } = await build({
    cwd: ROOT,
    platform: 'node',
    tsconfig: false,
    input: {
      cli: 'src/bin.ts',
      index: 'src/index.ts',
      astro: 'src/astro.ts',
      worker: 'src/worker.ts',
      templates: TEMPLATES_ENTRY,
    },
    external: Object.keys(manifest.dependencies),
    plugins: [withoutProfiler],
    output: {
      dir: LIB,
      format: 'esm',
      sourcemap: Boolean(process.env.SOURCE_MAPS),
      codeSplitting: { groups: SHARED_FILES },
    },
  });
  chmodSync(join(LIB, 'cli.js'), 0o755);
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}
