import { expect, test } from 'vitest';
import { loadSettings } from '../../src/config/load.ts';
import { scratch } from '../support/files.ts';

test.each([
  ['timezone', 'Did you mean time_zone?'],
  ['jbos', 'Did you mean jobs?'],
  ['redcat', 'Did you mean redact?'],
  ['retention', 'Did you mean retention_days?'],
  ['redact.word', 'Did you mean redact.words?'],
  ['port', 'Did you mean serve.port?'],
  ['serve.jobs', 'Did you mean jobs?'],
  ['theme', 'Did you mean tui.theme?'],
  ['wallpaper', '"scrollback config show" lists every key.'],
])('the unknown setting %s gets the hint: %s', async (key, hint) => {
  const machine = { env: {}, platform: 'linux', home: scratch(), cwd: scratch() };
  await expect(loadSettings(machine, { [key]: 1 })).rejects.toMatchObject({ hint, exitCode: 5 });
});
