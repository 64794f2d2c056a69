import { builtinModules } from 'node:module';
import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { folderOrder } from './scripts/lint/folder-order.js';

const TWO_STEPS = 'Write one step to a line.';

/** Ways of packing several steps into one line, or too much into a line. */
const plainCode = {
  curly: ['error', 'multi-line'],
  'max-len': ['error', { code: 100, ignoreUrls: true, ignoreRegExpLiterals: true }],
  'no-nested-ternary': 'error',
  'no-plusplus': ['error', { allowForLoopAfterthoughts: true }],
  'no-sequences': ['error', { allowInParentheses: false }],
  'no-restricted-syntax': [
    'error',
    {
      // const [a, b] = [x, y]
      selector: 'VariableDeclarator[id.type="ArrayPattern"] > ArrayExpression.init',
      message: TWO_STEPS,
    },
    {
      // [a, b] = [x, y]
      selector: 'AssignmentExpression[left.type="ArrayPattern"] > ArrayExpression.right',
      message: TWO_STEPS,
    },
    {
      // use((a = x))
      selector: ':not(ExpressionStatement, ForStatement) > AssignmentExpression',
      message: TWO_STEPS,
    },
  ],
};

export default defineConfig(
  globalIgnores(['lib', 'dist', 'coverage', '.astro', '.cache', 'test/cases', 'test/fixtures']),
  js.configs.recommended,
  typescript.configs.strict,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: { eqeqeq: ['error', 'smart'], ...plainCode },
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
  folderOrder,
  {
    files: ['src/site/client/**/*.ts'],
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
    ignores: ['src/site/components/Html.astro'],
    rules: {
      'astro/no-set-html-directive': 'error',
      'no-restricted-imports': ['error', { patterns: ['astro/runtime/*'] }],
    },
  },
);
