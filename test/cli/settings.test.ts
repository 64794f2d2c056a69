import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandWith } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';

function configured(user, project = '', env = {}) {
  const cwd = writeTree({ 'scrollback/config.toml': user, '.scrollback.toml': project });
  return { cwd, ...commandWith([], { cwd, env: { XDG_CONFIG_HOME: cwd, ...env } }) };
}

test('the user, the project, the environment and flags win in that order', async () => {
  // As Notepad would save it, with a byte-order mark and CRLF.
  const user = [
    '\uFEFFindex = "none"',
    'jobs = 1',
    'time_zone = "Asia/Tokyo"',
    'sources = ["here"]',
    '[redact]',
    'patterns = ["a"]',
  ].join('\r\n');
  const project = 'index = "all"\ntime_zone = "Europe/Oslo"\nredact.patterns = ["b"]';
  const env = { SCROLLBACK_TIME_ZONE: 'UTC', SCROLLBACK_JOBS: '2' };
  const { json, cwd } = configured(user, project, env);
  expect(await json('config', 'show', '--jobs', '3')).toMatchObject({
    index: 'all',
    time_zone: 'UTC',
    jobs: 3,
    sources: [join(cwd, 'scrollback/here')],
    redact: { patterns: ['a', 'b'] },
  });
});

test.each([
  ['[redact]\nword = ["x"]', '', /config\.toml: "redact\.word" is not a setting[^]*redact\.words/],
  ['index = "some"', '', /config\.toml: "index" is wrong/],
  ['redact.patterns = ["("]', '', /regular expression/],
  ['\nindex = none', '', /config\.toml, line 2/],
  ['', 'redact.enabled = false', /may not set "redact\.enabled"/],
  ['', 'redact.allow = ["x"]', /may not set "redact\.allow"/],
  ['', '[publish]\nremote = "x"', /may not set "publish\.remote"/],
])('%j with %j is named as wrong', async (user, project, message) => {
  expect(await configured(user, project).run('config', 'show')).toMatchObject({
    code: 5,
    stderr: expect.stringMatching(message),
  });
});

test('init writes a file that loads, and never overwrites one', async () => {
  const { ok, run, json } = commandWith([], { env: { XDG_CONFIG_HOME: scratch() } });
  const { path } = await json('config', 'init');
  expect(await ok('config', 'path')).toBe(`${path}\n`);
  expect(await run('config', 'init')).toMatchObject({ code: 5 });
  expect(read(path)).toContain('# serve.port = 4747');

  writeFileSync(path, read(path).replace('# serve.port = 4747', 'serve.port = 5050'));
  expect(await ok('config', 'show')).toMatch(/serve\.port +5050/);
});
