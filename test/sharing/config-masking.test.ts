import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { maskConfigFile } from '../../src/redact/config.ts';

/** Masks a header, and writes each mask as `***`. */
async function masked(yaml) {
  const text = await maskConfigFile('agent.md', `---\n${yaml}\n---\nBody`, /Helper$/);
  return text
    .replace(/^---\n/, '')
    .replace(/\n---\nBody$/, '')
    .replaceAll('⟦redacted:config-value⟧', '***');
}

test.each([
  ['block style', 'env:\n  A: kelp\n  B: 7\nname: n', 'env:\n  A: ***\n  B: ***\nname: n'],
  ['flow style', 's: {env: {A: kelp}, cmd: c}', 's: {env: {A: ***}, cmd: c}'],
  ['a flow list', 'args: [\n  --key, "kelp"\n ]\nname: n', 'args: [\n  ***, ***\n ]\nname: n'],
  ['an unindented list', 'args:\n- kelp\nname: n', 'args:\n- ***\nname: n'],
  ['a list of servers', 's:\n  - env: kelp\n    cmd: c', 's:\n  - env: ***\n    cmd: c'],
  ['a block scalar', 'env:\n  A: | # kelp\n    kelp: x\n\nname: n', 'env:\n  A: ***\n\nname: n'],
  ['a value of two lines', 'args: kelp\n  kelp\nname: n', 'args: ***\nname: n'],
  ['quoted keys', `"headers":\n  'X-Key': kelp`, `"headers":\n  'X-Key': ***`],
  ['a key with an escape', '"\\x65nv": kelp', '"\\x65nv": ***'],
  ['a repeated key', 'env: kelp\nenv: kelp', 'env: ***\nenv: ***'],
  ["the agent's own key", 'apiKeyHelper: kelp', 'apiKeyHelper: ***'],
  ['a secret read as a key', 'env: {A=kelp, kelp}', 'env: {***, ***}'],
  ['an argument read as a key', 'args:\n  - -k kelp: kelp', 'args:\n  - ***: ***'],
  ['an alias', 'a: &a kelp\nb: &b ok\nenv: {A: *a}', 'a: &a ***\nb: &b ok\nenv: {A: ***}'],
  [
    'a chain of aliases',
    'a: &a kelp\nb: &b {B: *a, C: kelp}\nenv: {<<: *b}',
    'a: &a ***\nb: &b {B: ***, C: ***}\nenv: {<<: ***}',
  ],
  ['an alias as the key', 'k: &k env\n*k : kelp', 'k: &k ***\n*** : ***'],
  ['a value read as an alias', 'env:\n  A: *kelp', 'env:\n  A: ***'],
  [
    'comments',
    '# top\nenv: # kelp\n  A: kelp # kelp\n# B: kelp\nname: n # ok',
    '# top\nenv: # ***\n  A: *** # ***\n# ***\nname: n # ok',
  ],
  ['Windows line ends', 'env:\r\n  A: kelp\r\nname: n', 'env:\r\n  A: ***\r\nname: n'],
  ['an address', 'url: "https://a.example/kelp?k=kelp"', 'url: https://a.example/***'],
  ['an aliased address', 'a: &a https://a.example/kelp\nurl: *a', 'a: &a ***\nurl: *a'],
])('a header is masked with %s', async (_case, yaml, expected) => {
  expect(await masked(yaml)).toBe(expected);
});

test.each([
  ['about: Use when: x\nenv:\n  A: kelp\nname: n', 'about: Use when: x\nenv: ***'],
  ['about: Use when: x\ns: {"args" : [kelp', 'about: Use when: x\ns: {"args" : ***'],
  ['about: Use when: x\nurl: https://a.example/kelp', 'about: Use when: x\nurl: ***'],
  ['about: Use when: x\na: &a kelp\nenv: *a', 'about: Use when: x\na: ***'],
  ['env:\n\tA: kelp', 'env: ***'],
  ['name: n\n...\nenv: kelp', 'name: n\n...\nenv: ***'],
  ['env:\n  A: !kelp', 'env: ***'],
  ['env:\n  A: &kelp', 'env: ***'],
  ['s:\n  env:A=kelp', 's:\n  env: ***'],
])('the doubtful header %j is cut before its secret', async (yaml, expected) => {
  expect(await masked(yaml)).toBe(expected);
});

test.each([
  "# A comment\nname:   'n'  # another\ntools: [ Read,Grep ]\nabout: >\n  Sets the env: all of it.",
  'description: Use when: x & y\nargument-hint: [a] [b]',
  'url: https://a.example\nenv:\nargs: []',
])('the header %j has nothing to mask, and stays as it is', async (yaml) => {
  expect(await masked(yaml)).toBe(yaml);
});

test('a header that is nested too deeply to parse is masked', async () => {
  expect(await masked(`env: ${'['.repeat(20_000)}kelp${']'.repeat(20_000)}`)).toBe('env: ***');
});

test('the same configuration is masked alike in JSON and in YAML', async () => {
  const server = { url: 'https://a.example/kelp', env: { A: 'kelp', B: 7 }, args: ['kelp'] };
  const text = JSON.stringify({ name: 'n', servers: [server] });
  const json = await maskConfigFile('.mcp.json', text);
  const header = await maskConfigFile('agent.md', `---\n${text}\n---\n`);
  expect(json).not.toContain('kelp');
  expect(parse(header.split('---')[1])).toEqual(JSON.parse(json));
});
