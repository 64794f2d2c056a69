import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { describeInChromium, serveFolder } from '../support/browser.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { awkwardFolder, install, pack, ROOT } from './packing.ts';

const TOKEN = ['ghp', 'aB3'.repeat(12)].join('_');
const manual = read(ROOT, 'docs/astro.md');
const example = (language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(manual)[1];

const reef = () =>
  transcript('reef', { cwd: '/home/marlo/tidepool' })
    .prompt(`Chart the <script>alert(1)</script> reef with ${TOKEN}`)
    .thinking('Perhaps the northern shoal')
    .call('Bash', { command: 'ls /home/marlo/tidepool' }, 'reef.md')
    .reply('It is **charted**.');
const lagoon = transcript('lagoon', { cwd: '/home/marlo/tidepool' }).prompt(
  'Sound the lagoon at 10.4.7.21',
);
const diary = transcript('diary', { cwd: '/home/marlo/diary' }).prompt('Dear diary');

let project;

beforeAll(() => {
  project = writeTree(
    {
      'package.json': '{ "type": "module" }',
      'tsconfig.json':
        '{ "extends": "astro/tsconfigs/strict", "include": [".astro/types.d.ts", "src"] }',
      'astro.config.mjs': 'export default {};',
      // Astro's command refuses Node 20, but its JavaScript API runs there.
      'build.js': "import { build } from 'astro';\nawait build({});",
      'src/pages/sessions/[id].astro': example('astro'),
    },
    awkwardFolder('blog'),
  );
  install(project, `astro@${manifest.devDependencies.astro}`, pack(ROOT));
}, 600_000);

function configWith(collections) {
  const definitions = Object.entries(collections).map(
    ([name, options]) =>
      `${name}: defineCollection({ loader: sessionsLoader(${JSON.stringify(options)}) })`,
  );
  return [
    "import { defineCollection } from 'astro:content';",
    "import { sessionsLoader } from 'scrollback/astro';",
    `export const collections = { ${definitions.join(', ')} };`,
  ].join('\n');
}

/** Builds the project with a content config, reading `source` as if it were the user's own. */
function build(config, source, dataDir = scratch()) {
  writeTree({ 'src/content.config.ts': config }, project);
  rmSync(join(project, 'dist'), { recursive: true, force: true });
  const env = {
    ...process.env,
    ASTRO_TELEMETRY_DISABLED: '1',
    NO_COLOR: '1',
    SCROLLBACK_SOURCES: source,
    SCROLLBACK_DATA_DIR: dataDir,
  };
  const options = { cwd: project, env, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, ['build.js'], options);
  return { status, log: stdout + stderr };
}

const pageOf = ({ id }) => read(project, `dist/sessions/${id}/index.html`);
const builtIds = () => listTree(join(project, 'dist/sessions')).map((path) => path.split('/')[0]);

test("the manual's example shows the chosen sessions as a public build would", () => {
  const dataDir = scratch();
  const { status, log } = build(example('ts'), claudeDir(reef(), lagoon, diary), dataDir);
  expect(status, log).toBe(0);
  expect(builtIds()).toEqual([reef().id, lagoon.id].sort());

  const page = pageOf(reef());
  expect(page).toContain('<strong>charted</strong>');
  expect(page).toContain('ls ~/tidepool');
  expect(page).not.toContain('<script');
  for (const kept of [page, read(project, 'node_modules/.astro/data-store.json')]) {
    expect(kept).toContain('northern shoal');
    expect(kept).not.toMatch(new RegExp(`${TOKEN}|marlo|diary`));
  }
  expect(existsSync(join(dataDir, 'archive'))).toBe(false);
});

test('its entries and options are typed', () => {
  build(example('ts'), claudeDir(reef()));
  const uses = `
    import type { CollectionEntry } from 'astro:content';
    import { sessionsLoader } from 'scrollback/astro';
    declare const entry: CollectionEntry<'sessions'>;
    export const output: number = entry.data.tokens.output;
    export const title: number = entry.data.title;
    sessionsLoader({ projects: 'tidepool' });`;
  writeTree({ 'src/uses.ts': uses }, project);
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [compiler], { cwd: project, encoding: 'utf8' });
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringContaining("Type 'string' is not assignable to type 'number'"),
    expect.stringContaining("'projects' does not exist in type 'SessionsLoaderOptions'"),
  ]);
});

test('only what has changed is rendered again, and what is no longer chosen is gone', () => {
  const config = configWith({ sessions: { all: true } });
  const source = claudeDir(reef(), lagoon, diary);
  const dataDir = scratch();
  expect(build(config, source, dataDir).log).toContain('Rendered 3 sessions');
  const { log } = build(config, source, dataDir);
  expect(log).toContain('Rendered 0 sessions');
  expect(log).toContain(`Kept in ${lagoon.id}, but worth a look: 1 ip-address (first at #`);
  expect(pageOf(lagoon)).toContain('Sound the lagoon');

  writeTree(reef().prompt('And the atoll').files(), source);
  rmSync(join(source, diary.path));
  expect(build(config, source, dataDir).log).toContain('Rendered 1 session, and skipped 1');
  expect(pageOf(reef())).toContain('And the atoll');
  expect(builtIds()).not.toContain(diary.id);
});

test('two collections each keep to their own options', () => {
  const config = configWith({
    sessions: { all: true, thinking: false },
    withThinking: { all: true },
  });
  const { status, log } = build(config, claudeDir(reef()));
  expect(status, log).toBe(0);
  expect(pageOf(reef())).not.toContain('northern shoal');
  expect(read(project, 'node_modules/.astro/data-store.json')).toContain('northern shoal');
});

test('a private collection needs no filter, and loses only its secrets', () => {
  build(configWith({ sessions: { public: false } }), claudeDir(reef()));
  expect(pageOf(reef())).toContain('ls /home/marlo/tidepool');
  expect(pageOf(reef())).not.toContain(TOKEN);
});

describe('the build stops', () => {
  test.each([
    [{}, 'nothing was chosen'],
    [{ excludeSession: [] }, 'nothing was chosen'],
    [{ all: true, excludeSessions: 'abc' }, 'Did you mean excludeSession?'],
    [{ project: 'tide' }, 'No project is named "tide"'],
    [{ project: [] }, 'No session was chosen'],
    [{ public: false, thinking: false }, 'leaves nothing out'],
  ])('given %j', (options, message) => {
    const { status, log } = build(configWith({ sessions: options }), claudeDir(reef()));
    expect(log).toContain(message);
    expect(status).not.toBe(0);
  });

  test('at a secret that only rendering puts together', () => {
    const split = transcript()
      .prompt('Go')
      .reply(`${TOKEN.slice(0, 20)}**${TOKEN.slice(20)}**`);
    const { status, log } = build(configWith({ sessions: { all: true } }), claudeDir(split));
    expect(log).toContain(`github-token in session ${split.id}`);
    expect(status).not.toBe(0);
  });
});

describeInChromium('a session in a page of their own', (open) => {
  test('is styled, opens without a script, and leaves the rest of the page alone', async () => {
    build(example('ts'), claudeDir(reef()));
    const site = await serveFolder(join(project, 'dist'), '/');
    const { page, problems } = await open(`${site}sessions/${reef().id}/`);
    const styleOf = (selector, name) =>
      page.$eval(selector, (element, property) => getComputedStyle(element)[property], name);
    expect(await styleOf('.prompt', 'borderLeftWidth')).toBe('3px');
    // These are the browser's defaults, which the style sheet resets within a session.
    expect(await styleOf('h1', 'fontSize')).toBe('32px');
    expect(await styleOf('body', 'marginLeft')).toBe('8px');

    await page.addStyleTag({ content: 'body .scrollback pre { background: #222 }' });
    expect(await styleOf('pre', 'backgroundColor')).toBe('rgba(0, 0, 0, 0)');
    await page.addStyleTag({ content: '.scrollback { --color-accent: rgb(1, 2, 3) }' });
    expect(await styleOf('.prompt', 'borderLeftColor')).toBe('rgb(1, 2, 3)');

    await page.click('.work > summary');
    await page.click('.call > summary');
    expect(await page.getByText('reef.md').isVisible()).toBe(true);
    expect(problems).toEqual([]);
  });
});
