import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redactValue } from '../../src/redact/walk.ts';
import { buildSite, commandOn, commandWith } from '../support/cli.ts';
import { writeTree } from '../support/files.ts';
import { everything } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { SECRETS } from './secrets.ts';

const POLICY = { enabled: true, patterns: [], words: [], allow: [] };
const leaksIn = (text) =>
  SECRETS.filter(({ value }) => text.includes(value.slice(0, 12))).map((secret) =>
    secret.text.slice(0, 16),
  );

test('each kind is recognised on its own', () => {
  expect(SECRETS.length).toBeGreaterThanOrEqual(40);
  expect(leaksIn(SECRETS.map(({ text }) => redactValue(text, POLICY)).join())).toEqual([]);
});

test('a text that was harmless in one field is still judged by the name of the next', () => {
  expect(redactValue({ user: 'postgres', password: 'postgres' }, POLICY)).toEqual({
    user: 'postgres',
    password: '⟦redacted:password⟧',
  });
});

test('very long secrets, and very many, are removed wherever they recur', () => {
  const values = [
    `a1${'Zq8'.repeat(40_000)}`,
    ...Array.from({ length: 3000 }, (_, n) => `x${n}Kq7Lm29w`),
  ];
  const [, again] = redactValue(
    [values.map((value) => `API_TOKEN=${value}`).join('\n'), values.join(' ')],
    POLICY,
  );
  expect(new Set(again.split(' '))).toEqual(new Set(['⟦redacted:secret⟧']));
});

test.each([
  'const token = await getToken(user);',
  'password: string;',
  'API_KEY=$API_KEY',
  'secret = config.secret_key',
  'GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}',
  'max_tokens = 4096',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b and 123e4567-e89b-12d3-a456-426614174000',
  'https://user:${PASSWORD}@host and http://localhost:3000/@scope',
  'task-0123456789abcdef0123456789abcdef',
  '--- PASS: TestDecode (0.01s)',
])('%s is left alone', (text) => {
  expect(redactValue(text, POLICY)).toBe(text);
});

test('planted in every field, no secret reaches any output', async () => {
  const all = SECRETS.map(({ text }) => text).join('\n');
  const bare = SECRETS.map(({ value }) => value.length < 30 && value)
    .filter(Boolean)
    .slice(-14)
    .join(' ');
  const one = SECRETS[5].text;
  const session = transcript('leaky', { cwd: `/work/${one}`, branch: one })
    .prompt(all)
    .thinking(all)
    .reply(`${all}\n\nAgain, with nothing to mark them: ${bare}`)
    .queued(`queued ${all}`)
    .call('Bash', { command: all, description: one }, all)
    .error('Bash', { command: 'x' }, all)
    .refused('Bash', { command: 'y' }, all)
    .call('Edit', { file_path: `/work/${one}.env`, old_string: 'a', new_string: all }, 'ok', {
      toolUseResult: {
        structuredPatch: [
          { oldStart: 1, newStart: 1, lines: all.split('\n').map((line) => `+${line}`) },
        ],
      },
    })
    .call('Write', { file_path: '/work/b', content: all }, 'ok')
    .call(`mcp__${one}__run`, { [one]: { all } }, JSON.stringify({ all }))
    .subagent({ description: one, prompt: all }, (agent) => agent.reply(all))
    .attachment('hook_success', { hookName: one, content: all })
    .shell(all, all)
    .command('go', { args: all, expansion: all })
    .compact(all)
    .raw({ type: `new-${one}`, all })
    .raw(`torn ${one}`)
    .title(one);
  const source = writeTree({
    // The folder's own name is printed as it is, so that the user can find it.
    ...Object.fromEntries(
      Object.entries(session.files()).map(([path, text]) => [
        path.replace(/-work-[^/]*/, '-work'),
        text,
      ]),
    ),
    'CLAUDE.md': all,
    'settings.json': JSON.stringify({
      env: { PLAIN: SECRETS[0].value },
      hooks: { Stop: [{ hooks: [{ command: all }] }] },
    }),
    'history.jsonl': JSON.stringify({ display: all, project: '/gone', timestamp: 1772000000000 }),
  });
  const { ok, dataDir } = commandOn(source);
  await ok('checkpoint', '--question', 'Why', '--thesis', one, '--reasoning', all);

  const outputs = {};
  for (const flags of [[], ['--public', '--all', '--include-config', '--include-notes']]) {
    const { out, receipt } = await buildSite(['--source', source, '--index', 'all', ...flags], {
      dataDir,
    });
    outputs[`site ${flags}`] = everything(out) + JSON.stringify(receipt);
  }
  const exports = [
    'markdown',
    'json --detailed',
    'jsonl',
    'html',
    'text',
    'xml',
    'csv --table tools',
    'sqlite',
  ].map((format) => `export last -f ${format}`);
  for (const line of [
    ...exports,
    'list',
    'info',
    'search -r . -n 0 --json',
    'failures --json',
    'files',
    'snapshots settings.json',
    'stats --json',
  ]) {
    outputs[line] = await ok(...line.split(' '));
  }
  expect(
    Object.entries(outputs).flatMap(([name, text]) =>
      leaksIn(text).map((leak) => `${leak} in ${name}`),
    ),
  ).toEqual([]);
  expect(outputs['site ']).toContain('<span class="redacted">redacted: github-token</span>');
  expect(leaksIn(await ok('export', 'last', '--no-redact'))).toHaveLength(SECRETS.length);
});

test('new rules take text out of a site that was built before them', async () => {
  const kept = SECRETS[5].text;
  const source = claudeDir(
    transcript()
      .prompt(`Bill ACME for ticket T-4471 using ${kept}`)
      .error('Bash', { command: 'x' }, 'an error'),
  );
  const site = await buildSite(['--source', source]);
  const config = writeTree({
    'c.toml': `[redact]\nwords = ["acme", "error"]\npatterns = ['T-\\d+']\nallow = ["${kept}"]`,
  });
  await buildSite(['--source', source, '--config', join(config, 'c.toml')], site);
  expect(everything(site.out)).not.toMatch(/acme|T-4471/i);
  expect(everything(site.out)).toContain(kept);
  expect(
    await commandWith(['--source', source, '--config', join(config, 'c.toml')]).json('failures'),
  ).toMatchObject([{ outcome: 'error' }]);
});
