import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { TEMPLATES_ENTRY } from './renderer.js';
import { LIB, ROOT } from './stamp.js';

/** @param {string} bundle @returns {string} */
const launch = (bundle) => `require('./launcher.cjs').load('./${bundle}.bundle.js');\n`;

const ENTRIES = {
  'cli.cjs': `#!/usr/bin/env node\n${launch('main')}`,
  'worker.cjs': launch('thread'),
  'index.js': `import { load } from './launcher.cjs';\nexport const { openArchive, parseFile } = load('./library.bundle.js');\n`,
};

/** @type {import('rolldown').Plugin} */
const sharedLauncher = {
  name: 'shared-launcher',
  resolveId: { filter: { id: /\/launcher\.ts$/ }, handler: () => ({ id: './launcher.cjs', external: 'absolute' }) },
};

const FIELD_HELPER = /_defineProperty\(\s*this,\s*(?:\/\*[^]*?\*\/\s*)?"(\w+)",/g;

/**
 * markdown-it sets each field of each token through a helper for old browsers. This makes those plain assignments.
 * @type {import('rolldown').Plugin}
 */
const plainFields = {
  name: 'plain-fields',
  transform: {
    filter: { id: /markdown-it\.mjs$/ },
    handler: (code) => ({ code: code.replace(FIELD_HELPER, '(this.$1 ='), map: { mappings: '' } }),
  },
};

const AWAITED_COLLECTIONS = /var liveCollections = \(await import\((".+")\)\)\.collections;/;

/**
 * Astro loads the collections with a top-level await, which bytecode cannot hold. Should this stop matching, the bundler
 * refuses that await.
 * @type {import('rolldown').Plugin}
 */
const importedCollections = {
  name: 'imported-collections',
  transform: {
    filter: { id: /\.mjs$/, code: 'liveCollections' },
    handler: (code) => ({
      code: code.replace(AWAITED_COLLECTIONS, 'import { collections as liveCollections } from $1;'),
      map: { mappings: '' },
    }),
  },
};

/** The command, library, worker thread and templates, for `src/launcher.ts`. Each lazy import stays a file of its own. */
export async function compileCommand() {
  /** @type {import('rolldown').OutputOptions} */
  const output = {
    dir: LIB,
    format: 'cjs',
    sourcemap: Boolean(process.env.SOURCE_MAPS),
  };
  const common = /** @type {const} */ ({ cwd: ROOT, platform: 'node', tsconfig: false });
  await build({ ...common, input: 'src/launcher.ts', output: { ...output, entryFileNames: 'launcher.cjs' } });
  await build({
    ...common,
    input: {
      main: 'src/cli/main.ts',
      library: 'src/index.ts',
      thread: 'src/worker.ts',
      templates: TEMPLATES_ENTRY,
      tune: 'src/cli/tune-runtime.ts',
    },
    // It has a binary of its own beside it.
    external: ['libsql'],
    plugins: [sharedLauncher, plainFields, importedCollections],
    output: {
      ...output,
      entryFileNames: '[name].bundle.js',
      chunkFileNames: '[name]-[hash].bundle.js',
      dynamicImportInCjs: false,
      postBanner: '(function (exports, require, module, __filename) {',
      postFooter: '})',
    },
  });
  for (const [name, code] of Object.entries(ENTRIES)) writeFileSync(join(LIB, name), code, { mode: 0o755 });
  execFileSync(process.execPath, [join(ROOT, 'scripts/compile/bytecode.js')]);
}
