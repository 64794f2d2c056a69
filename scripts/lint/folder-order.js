import { join } from 'node:path';
import boundaries from 'eslint-plugin-boundaries';

/** A folder imports only from itself and from those above it here, so no two form a cycle. */
const ORDER = [
  'src/base',
  'src/model',
  'src/config',

  'src/session',
  'src/session/entries',
  'src/session/tools',
  'src/session/display',

  'src/agents/shared',
  'src/agents/shared/tools',
  'src/agents/*/tools',
  'src/agents/*/records',
  'src/agents/*/formats',
  'src/agents/*/transcript',
  'src/agents/*',
  'src/agents',

  'src/archive/sources',
  'src/archive/store',
  'src/archive/mending',
  'src/archive',
  'src/redact/rules',
  'src/redact',
  'src/insights',
  'src/marks',
  'src/catalog/bookmark',
  'src/catalog/store',
  'src/catalog',
  'src/catalog/queries',
  'src/catalog/queries/removal',

  'src/notes',
  'src/notes/merge',
  'src/search',
  'src/site/browser-data',
  'src/site/markup',
  'src/site/client',
  'src/site/client/search',
  'src/site/client/session',
  'src/site/client/bundles',
  'src/site/content',
  'src/site/views/session',
  'src/site/views',
  'content-loaders',
  'src/site/styles',
  'src/site/guide',
  'src/site/components',
  'src/site/components/session',
  'src/site/layouts',
  'src/site/build',
  'src/pages',
  'src/export/json-shapes',
  'src/export',
  'src/export/hand-over',
  // The review is built on the audit, and the public build on the review, so the two are one.
  'src/publish',
  'src/publish/encrypted',
  'src/publish/encrypted/browser',
  'src/publish/encrypted/browser/bundles',
  'src/operations',
  'src/server',
  'src/mcp/replies',
  'src/mcp/tools',
  'src/mcp',
  'src/astro-loader',
  // The schedulers are built on its small parts, and its plans on them, so the two are one.
  'src/setup',

  'src/cli/terminal',
  'src/cli/tui',
  'src/cli/common',
  'src/cli/run',
  'src/cli/commands',
  'src/cli',
  // The entry points.
  'src',
];

/** These make what others read, so their conversations come from the catalog, already redacted. */
const OUTPUT =
  /^(?:src\/(?:notes|search|site|pages|export|publish|operations|server|mcp|cli\/tui)|content-loaders)/;
const UNREDACTED = /^src\/(?:agents|archive)/;
/** The folders of one agent. */
const OWN = /^src\/agents\/\*/;

/** @param {string} folder */
function importableFrom(folder) {
  const above = ORDER.slice(0, ORDER.indexOf(folder) + 1);
  return above.filter(
    (other) => !OWN.test(other) && !(OUTPUT.test(folder) && UNREDACTED.test(other)),
  );
}

const ownFolders = ORDER.filter((folder) => OWN.test(folder));

const policies = [
  ...ORDER.map((folder) => ({
    from: { element: { type: folder } },
    allow: { to: { element: { types: importableFrom(folder) } } },
  })),
  // An agent's folders are imported by the same agent, and by the list. Nothing else knows them.
  ...ownFolders.map((folder, index) => ({
    from: { element: { type: folder } },
    allow: {
      to: {
        element: {
          types: ownFolders.slice(0, index + 1),
          captured: { agent: '{{from.element.captured.agent}}' },
        },
      },
    },
  })),
  {
    from: { element: { type: 'src/agents', fileInternalPath: 'list.ts' } },
    allow: { to: { element: { type: 'src/agents/*', fileInternalPath: 'agent.ts' } } },
  },
  // The interface lies beside the list, but imports nothing of it.
  {
    from: { element: { types: ['src/agents/shared', ...ownFolders] } },
    allow: { to: { element: { type: 'src/agents', fileInternalPath: 'agent.ts' } } },
  },
];

/** @param {string} folder */
const depth = (folder) => folder.split('/').length;

export const folderOrder = {
  files: ['src/**/*.{ts,astro}', 'content-loaders/**/*.ts'],
  plugins: { boundaries },
  settings: {
    'boundaries/root-path': join(import.meta.dirname, '../..'),
    // A file belongs to the first that holds it, so subfolders come before their parents.
    'boundaries/elements': ORDER.toSorted((a, b) => depth(b) - depth(a)).map((folder) => ({
      type: folder,
      pattern: folder,
      partialMatch: false,
      capture: ['agent'],
    })),
  },
  rules: {
    'boundaries/dependencies': [
      'error',
      {
        default: 'disallow',
        message:
          '{{from.element.path}} may not import {{to.element.path}}. ' +
          'See scripts/lint/folder-order.js.',
        policies,
      },
    ],
  },
};
