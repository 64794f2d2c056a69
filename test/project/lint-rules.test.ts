import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';

// The files below are not on disk, so the rules that need types cannot see them.
const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

async function brokenRules(filePath, code) {
  const [result] = await eslint.lintText(code, { filePath });
  return result.messages.map((message) => message.ruleId ?? message.message);
}

const DIRECTION = ['boundaries/dependencies'];

test.each([
  ['src/model/x.ts', "import '../config/settings.ts';", DIRECTION],
  ['src/model/x.ts', "export * from '../config/settings.ts';", DIRECTION],
  ['src/model/x.ts', "await import('../config/settings.ts');", DIRECTION],
  ['src/config/x.ts', "import '../model/errors.ts';", []],
  ['src/exporters/deep/x.ts', "import '../../sources/records.ts';", DIRECTION],
  ['content-loaders/x.ts', "import '../src/sources/records.ts';", DIRECTION],
  ['src/components/X.astro', "---\nimport '../sources/records.ts';\n---\n", DIRECTION],
  ['src/components/X.astro', "---\nimport '../model/errors.ts';\n---\n", []],
  ['src/client/x.ts', "import 'node:fs';", ['no-restricted-imports']],
  [
    'src/components/X.astro',
    '<div set:html={Astro.props.text} />',
    ['astro/no-set-html-directive'],
  ],
  [
    'src/components/X.astro',
    "---\nimport 'astro/runtime/server/index.js';\n---\n",
    ['no-restricted-imports'],
  ],
  ['src/components/Html.astro', '<div set:html={Astro.props.text} />', []],
  ['src/model/x.ts', 'export const x: any = 1;', ['@typescript-eslint/no-explicit-any']],
  [
    'src/model/x.ts',
    'export function x() { return 1; }',
    ['@typescript-eslint/explicit-function-return-type'],
  ],
])('%s: %j', async (filePath, code, expected) => {
  expect(await brokenRules(filePath, code)).toEqual(expected);
});
