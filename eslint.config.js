import { builtinModules } from 'node:module';
import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import boundaries from 'eslint-plugin-boundaries';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const INPUT = ['sources', 'archive', 'conversation'];
const PURE = ['model', 'config', 'tools', 'reading', 'markup', 'redact', 'insights', 'terminal'];
// No output may import an INPUT layer: conversations reach it only through the catalog, already redacted.
const OUTPUT = [...PURE, 'catalog', 'notes'];
const TEMPLATES = ['pages', 'layouts', 'components', 'guide', 'styles'];
const FEATURES = ['search', 'exporters', 'api', 'site'];

/** Each folder of src/, and content-loaders/, with the other folders that it may import. */
const LAYERS = {
  model: [],
  config: ['model'],
  sources: ['model', 'config'],
  archive: ['model', 'config', 'sources'],
  conversation: ['model', 'config', 'sources', 'archive'],
  tools: ['model'],
  terminal: ['model'],
  reading: ['model', 'tools'],
  insights: ['model', 'tools', 'reading'],
  markup: ['model', 'reading', 'insights'],
  redact: ['model', 'config'],
  catalog: [...PURE, ...INPUT],
  notes: OUTPUT,
  search: OUTPUT,
  exporters: [...OUTPUT, 'api', 'site', 'views'],
  api: OUTPUT,
  views: OUTPUT,
  'content-loaders': [...OUTPUT, 'views'],
  ...Object.fromEntries(
    TEMPLATES.map((layer) => [layer, [...OUTPUT, ...TEMPLATES, 'views', 'content-loaders']]),
  ),
  client: ['model', 'markup'],
  site: [...OUTPUT, ...FEATURES, 'views'],
  share: [...OUTPUT, ...FEATURES],
  serve: [...OUTPUT, 'api'],
  tui: [...OUTPUT, 'search', 'exporters'],
  cli: [...OUTPUT, ...FEATURES, ...INPUT, 'share', 'serve', 'tui'],
};

const importDirection = {
  files: ['src/**/*.{ts,tsx,astro}', 'content-loaders/**/*.ts'],
  plugins: { boundaries },
  settings: {
    'boundaries/root-path': import.meta.dirname,
    'boundaries/elements': Object.keys(LAYERS).map((type) => ({
      type,
      pattern: type === 'content-loaders' ? type : `src/${type}`,
      partialMatch: false,
    })),
  },
  rules: {
    'boundaries/dependencies': [
      'error',
      {
        default: 'disallow',
        message:
          '{{from.element.types.[0]}} may not import {{to.element.types.[0]}}. See LAYERS in eslint.config.js.',
        policies: Object.entries(LAYERS).map(([type, types]) => ({
          from: { element: { type } },
          allow: { to: { element: { types: [type, ...types] } } },
        })),
      },
    ],
  },
};

export default defineConfig(
  globalIgnores(['lib', 'dist', 'coverage', '.astro', '.cache', 'test/cases', 'test/fixtures']),
  js.configs.recommended,
  typescript.configs.strict,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: ['error', 'smart'] },
  },
  {
    files: ['src/**/*.{ts,tsx}', 'content-loaders/**/*.ts', 'scripts/**/*.{js,ts}'],
    ignores: ['**/*.astro/**'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowNullish: false },
      ],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  {
    files: ['src/**/*.{ts,tsx,astro}', 'content-loaders/**/*.ts'],
    rules: {
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  importDirection,
  {
    files: ['src/client/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          paths: builtinModules,
          patterns: [{ group: ['node:*'], message: 'This code runs in the browser.' }],
        },
      ],
    },
  },
  {
    // Html.astro accepts only SafeHtml, so transcript text has no other way to become markup.
    files: ['**/*.astro'],
    ignores: ['src/components/Html.astro'],
    rules: {
      'astro/no-set-html-directive': 'error',
      'no-restricted-imports': ['error', { patterns: ['astro/runtime/*'] }],
    },
  },
);
