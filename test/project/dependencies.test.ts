import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { read } from '../support/site.ts';

const ROOT = join(import.meta.dirname, '../..');
const manifest = JSON.parse(read(ROOT, 'package.json'));
const locked = Object.entries(JSON.parse(read(ROOT, 'package-lock.json')).packages).slice(1);
const installed = Object.keys(manifest.dependencies);

const notices = read(ROOT, 'lib/third-party-licences.txt');
const bundled = [...notices.matchAll(/^-{80}\n(\S+)@/gm)].map(([, name]) => name);
const compiledCode = readdirSync(join(ROOT, 'lib'))
  .filter((name) => name.endsWith('.js'))
  .map((name) => read(ROOT, 'lib', name))
  .join('\n');

test.each(installed)('%s is installed, so it is loaded and not bundled', (name) => {
  expect(new RegExp(`(?:from |(?:import|require[$\\d]*)\\()"${name}"`).test(compiledCode)).toBe(
    true,
  );
  expect(bundled).not.toContain(name);
});

test('every library in the bundles has its notice', () => {
  const regions = compiledCode.matchAll(/^\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  const inBundles = new Set([...regions].map(([, name]) => name));
  expect(inBundles).toContain('markdown-it');
  expect([...inBundles].filter((name) => !bundled.includes(name))).toEqual([]);
  expect(notices).toMatch(/\nzod@\S+ \(MIT\)\n\nMIT License\n\nCopyright/);
  expect(read(ROOT, 'lib/assets/third-party-licences.txt')).toMatch(/\nmarkdown-it@/);
});

test('only Astro, on Node 20, is run on a version of Node that it does not support', () => {
  const nameOf = (path) => path.split('node_modules/').at(-1);
  const shipped = locked.filter(([path, { dev }]) => !dev || bundled.includes(nameOf(path)));
  const refusing = (range) =>
    shipped
      .filter(([, { engines }]) => engines?.node && !subset(range, engines.node))
      .map(([path]) => nameOf(path));

  const [node20, ...later] = manifest.engines.node.split(' || ');
  expect(refusing(later.join(' || '))).toEqual([]);
  // `cookie` comes with Astro's runtime.
  expect(refusing(node20).sort()).toEqual(['@astrojs/mdx', 'astro', 'cookie']);
});
