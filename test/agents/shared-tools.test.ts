import { expect, test } from 'vitest';
import { commonConfig } from '../../src/agents/shared/config.ts';
import { describePatch, filesOfPatch } from '../../src/agents/shared/tools/patch.ts';
import { hunksOfDiff } from '../../src/agents/shared/tools/unified-diff.ts';
import { maskConfigFile } from '../../src/redact/config.ts';

const context = { succeeded: true, relative: (path) => path.replace('/w/', '') };

test('a patch in a here-document adds, updates, moves and deletes', () => {
  const patch = `apply_patch <<'EOF'
*** Begin Patch
*** Add File: new.md
+one
*** Update File: a.ts
*** Move to: b.ts
@@ function greet() {
 kept

-old
+new
@@
+last
*** End of File
*** Delete File: gone.ts
*** End Patch
EOF
 echo done`;
  expect(filesOfPatch(patch.replaceAll('\n', '\r\n'))).toEqual([
    { path: 'new.md', action: 'add', hunks: [{ oldStart: 1, newStart: 1, lines: ['+one'] }] },
    {
      path: 'a.ts',
      action: 'update',
      movedTo: 'b.ts',
      hunks: [{ lines: [' kept', ' ', '-old', '+new'] }, { lines: ['+last'] }],
    },
    { path: 'gone.ts', action: 'delete', hunks: [] },
  ]);
});

test('a file that a patch deletes and adds anew is one change', () => {
  const patch = '*** Begin Patch\n*** Delete File: /w/a.ts\n*** Add File: a.ts\n+x\n*** End Patch';
  const { files, parts } = describePatch(context, patch);
  expect(files).toEqual([{ path: '/w/a.ts', action: 'write', added: 1, removed: 0 }]);
  expect(parts).toMatchObject([{ kind: 'diff', file: 'a.ts' }]);
});

test('a patch that names no file is shown as it was written', () => {
  expect(describePatch(context, 'oops').parts).toMatchObject([{ kind: 'code', text: 'oops' }]);
});

test('a unified diff is read by file, even when its counts are wrong', () => {
  const diff = `diff --git a/a.sql b/a.sql
--- a/a.sql
+++ b/a.sql
@@ -3,9 +3,9 @@ context
--- a comment
+new
\\ No newline at end of file
diff --git a/b.ts b/b.ts
--- /dev/null
+++ b/b.ts
@@ -0,0 +1 @@
+b
`;
  expect(hunksOfDiff(diff)).toMatchObject([
    { oldStart: 3, lines: ['--- a comment', '+new'] },
    { newStart: 1, lines: ['+b'] },
  ]);
  expect(hunksOfDiff('@@ -1 +1 @@\n-a\n+b')).toHaveLength(1);
  expect(hunksOfDiff('No changes')).toBeUndefined();
});

const { secretKeys } = commonConfig({ homePrefix: '~/.x/', instructionNames: [] });

test.each([
  [
    'config.toml',
    `model = "shown" # kelp
since = 2026-01-01
[model_providers.a]
experimental_bearer_token = "kelp"
base_url = "https://a.example/v1?key=kelp"
http_headers = { X-Key = "kelp" }
[mcp_servers.b]
args = ["--key", """kelp"""]
env.NAME = 'kelp'`,
  ],
  ['a.jsonc', '{ // kelp\n "model": "shown", "options": { "apiKey": "kelp" }, }'],
  ['a.json', '{ "model": "shown", "mcp": { "command": ["x", "kelp"], "environment": ["kelp"] } }'],
  ['a.yaml', 'model: shown\napi_key: kelp\n'],
])('the keys in %s are masked', async (path, text) => {
  const masked = await maskConfigFile(path, text, secretKeys);
  expect(masked).toContain('shown');
  expect(masked).not.toContain('kelp');
});

test('TOML that is not valid is not shown', async () => {
  expect(await maskConfigFile('a.toml', 'token = "kelp', secretKeys)).toMatch(/^This version is/);
});
