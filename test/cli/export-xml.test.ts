import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commandOn, commandWith } from '../support/cli.ts';
import { scratch } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const test = testWith('xmllint');
const SCHEMA = join(import.meta.dirname, '../../docs/export.xsd');

function xmllint(input, ...flags) {
  return spawnSync('xmllint', [...flags, '-'], { input, encoding: 'utf8' });
}

function validity(xml) {
  return xmllint(xml, '--noout', '--schema', SCHEMA).stderr.trim();
}

test('exports follow the published schema, and faulty ones do not', async () => {
  const { ok } = commandWith(['--sample', '--data-dir', scratch()]);
  const xml = await ok('export', '--all', '-f', 'xml');
  expect(validity(xml)).toBe('- validates');
  const bare = await ok('export', '--all', '-f', 'xml', '--no-metadata', '--no-tools');
  expect(validity(bare)).toBe('- validates');
  expect(validity(xml.replace('role="user"', 'role="guest"'))).toMatch('fails to validate');
  expect(validity(xml.replace(' parent="', ' parent="x'))).toMatch('fails to validate');
});

test('an entry names its parent across results, rewinds and subagents', async () => {
  const session = transcript('tree')
    .prompt('Root')
    .call('Bash', { command: 'ls' }, 'a.ts')
    .reply('Listed')
    .system('turn_duration', { durationMs: 5 })
    .prompt('First try')
    .reply('No')
    .rewind()
    .prompt('Second try')
    .reply('No again')
    .rewind()
    .prompt('Third try')
    .subagent({ description: 'Helper', prompt: 'Help' }, (agent) => agent.reply('Helped'));
  const xml = await commandOn(claudeDir(session)).ok('export', 'last', '-f', 'xml');
  const valueOf = (path) => xmllint(xml, '--xpath', `string(${path})`).stdout.trim();
  const parentOf = (text) => {
    const parent = `//entry[@id = //entry[text = "${text}"]/@parent]`;
    return valueOf(`${parent}/text | ${parent}/tool/name`);
  };
  expect(parentOf('Root')).toBe('');
  expect(parentOf('Listed')).toBe('Bash');
  expect(['First try', 'Second try', 'Third try'].map(parentOf)).toEqual(Array(3).fill('Listed'));
  expect(parentOf('No again')).toBe('Second try');
  expect(parentOf('Help')).toMatch(/^(?:Agent|Task)$/);
  expect(parentOf('Helped')).toBe('Help');
  expect(validity(xml)).toBe('- validates');
});

test('a carriage return survives parsing', async () => {
  const session = transcript('progress').prompt('Go').call('Bash', { command: 'x' }, 'a\r\nb');
  const xml = await commandOn(claudeDir(session)).ok('export', 'last', '-f', 'xml');
  expect(xmllint(xml, '--xpath', 'string(//tool/output)').stdout).toContain('a\r\nb');
});
