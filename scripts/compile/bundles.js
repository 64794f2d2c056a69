import { chmodSync, readFileSync, writeFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { LIB, ROOT } from './stamp.js';

/** Each of these is dozens of files, which take several times as long to load as one. */
const BUNDLED = ['zod', 'shiki', 'markdown-it', 'diff', 'string-width', 'commander', '@commander-js/extra-typings'];
/** Commander is CommonJS, and asks for Node's own modules this way. */
const REQUIRE = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";

/** The command, the library and the worker thread. Each lazy import stays a file of its own. */
export async function compileCommand() {
  await build({
    absWorkingDir: ROOT,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'src/worker.ts' },
    outdir: LIB,
    bundle: true,
    splitting: true,
    sourcemap: Boolean(process.env.SOURCE_MAPS),
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    banner: { js: REQUIRE },
    external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  });
  chmodSync(join(LIB, 'cli.js'), 0o755);
}

/** Classic scripts, since browsers refuse modules on pages that are opened from disk. @type {import('esbuild').BuildOptions} */
export const BROWSER_BUILD = {
  absWorkingDir: ROOT,
  entryPoints: ['src/client/entries/*.ts'],
  outdir: join(LIB, 'assets'),
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2022',
};

export async function compileBrowser() {
  await build(BROWSER_BUILD);
}

/** The library's types stand in two files that import nothing else, so each can be declared on its own. */
export async function writeDeclarations() {
  const { default: typescript } = await import('typescript');
  mkdirSync(LIB, { recursive: true });
  for (const name of ['index', 'public-types']) {
    const { outputText } = typescript.transpileDeclaration(readFileSync(join(ROOT, `src/${name}.ts`), 'utf8'), {});
    writeFileSync(join(LIB, `${name}.d.ts`), outputText.replaceAll('public-types.ts', 'public-types.js'));
  }
}
