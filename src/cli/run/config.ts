import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, ExitCode, UserError } from '../../base/errors.ts';
import { asObject } from '../../base/json.ts';
import { zoneName } from '../../base/time.ts';
import { CONFIG_KEYS } from '../../config/keys.ts';
import { chosenConfigFile } from '../../config/load.ts';
import { PROJECT_CONFIG } from '../../config/locations.ts';
import { PROJECT_KEYS } from '../../config/schema.ts';
import { withoutCredentials } from '../../publish/git-pages.ts';
import type { Context } from '../common/context.ts';
import type { Effects, GlobalOptions } from '../common/effects.ts';
import { Output } from '../common/output.ts';
import { drawFacts } from '../terminal/table.ts';

// `init` and `path` load no settings, so that they work while the file is missing or broken.

const BLANKS: Record<string, string> = { string: '""', number: '1' };

function printPath(effects: Effects, options: GlobalOptions, path: string): Promise<void> {
  const out = new Output(effects, options);
  return out.data({ path }, () => [out.paint(path)]);
}

export function configPath(effects: Effects, options: GlobalOptions): Promise<void> {
  return printPath(effects, options, chosenConfigFile(effects.machine, options.config).file);
}

export function initConfig(
  effects: Effects,
  options: GlobalOptions & { project?: boolean },
): Promise<void> {
  const path = options.project
    ? join(effects.machine.cwd, PROJECT_CONFIG)
    : chosenConfigFile(effects.machine, options.config).file;
  const keys = CONFIG_KEYS.filter(({ name }) => !options.project || PROJECT_KEYS.includes(name));
  const entries = keys.map(
    ({ name, description, fallback, type }) =>
      `# ${description}\n# ${name} = ${fallback === undefined ? (BLANKS[type] ?? '""') : JSON.stringify(fallback)}\n`,
  );
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      ["# Scrollback's settings. Remove the # before one to set it.\n", ...entries].join('\n'),
      {
        flag: 'wx',
        mode: 0o600,
      },
    );
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    throw new UserError(`${path} exists already.`, {
      hint: 'Edit it, or delete it to start again.',
      exitCode: ExitCode.Config,
    });
  }
  return printPath(effects, options, path);
}

export function showConfig({ settings, out }: Context): Promise<void> {
  // These are the very words that must not be shown.
  const redact = { ...settings.redact, words: settings.redact.words.map(() => '…') };
  const publish = {
    ...settings.publish,
    remote: settings.publish.remote && withoutCredentials(settings.publish.remote),
  };
  const shown = { ...settings, time_zone: zoneName(settings.time_zone), redact, publish };
  const valueOf = (name: string): unknown =>
    name.split('.').reduce<unknown>((table, key) => asObject(table)[key], shown);
  return out.data(shown, () =>
    drawFacts(
      CONFIG_KEYS.map(({ name }) => [
        name,
        valueOf(name) === undefined ? 'not set' : JSON.stringify(valueOf(name)),
      ]),
      out.paint,
    ),
  );
}
