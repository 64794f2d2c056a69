import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const LIB = join(ROOT, 'lib');
export const STAMP_FILE = join(LIB, 'stamp');

const INPUTS = [
  'src',
  'content-loaders',
  'public',
  'scripts/compile',
  'scripts/sample',
  'astro.config.mjs',
  'package.json',
  'package-lock.json',
];

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => filesAt(`${path}/${name}`));
}

/** @returns {string} A hash of everything that `lib/` is compiled from. */
export function sourceStamp() {
  const hash = createHash('sha256').update(process.env.SOURCE_MAPS ?? '');
  for (const path of INPUTS.flatMap(filesAt)) {
    hash.update(path).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest('hex').slice(0, 16);
}

/** Vite, on which Astro runs, names files by URL, and takes these for the end of the path. */
function refuseUnusablePath() {
  const [character] = /[#?]/.exec(ROOT) ?? [];
  if (!character) return;
  process.stderr.write(
    `Astro cannot compile in ${ROOT}, because that path has a "${character}" in it.\n` +
      'Move this folder to a path without one. A tarball packed there can be installed anywhere.\n',
  );
  process.exit(1);
}

/** Compiles `lib/`, unless it was made from this very source. */
export async function ensureCompiled() {
  const stamp = sourceStamp();
  if (existsSync(STAMP_FILE) && readFileSync(STAMP_FILE, 'utf8') === stamp) return;
  refuseUnusablePath();
  process.stderr.write('Compiling Scrollback…\n');
  const { compile } = await import('./all.js');
  await compile(stamp);
}
