import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, ExitCode, UserError } from '../../base/errors.ts';
import { OWNER_ONLY } from '../../base/file-modes.ts';
import { asObject } from '../../base/json.ts';
import { zoneName } from '../../base/time.ts';
import { CONFIG_KEYS } from '../../config/keys.ts';
import { chosenConfigFile } from '../../config/load.ts';
import { PROJECT_CONFIG } from '../../config/locations.ts';
import { PROJECT_KEYS } from '../../config/schema.ts';
import { withoutCredentials } from '../../publish/git-command.ts';
import type { Context } from '../common/context.ts';
import type { Effects, GlobalOptions } from '../common/effects.ts';
import { Output } from '../common/output.ts';
import { drawFacts } from '../terminal/table.ts';

// `init` and `path` load no settings, so that they work while the file is missing or broken.

const HEADING = "# Scrollback's settings. Remove the # before one to set it.\n";

/** A setting that is commented out, with its default, or else with a value of its type. */
function commentedOut({ name, description, fallback, type }: (typeof CONFIG_KEYS)[number]): string {
  const blank = type === 'number' ? '1' : '""';
  const value = fallback === undefined ? blank : JSON.stringify(fallback);
  return `# ${description}\n# ${name} = ${value}\n`;
}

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
  const text = [HEADING, ...keys.map(commentedOut)].join('\n');
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx', mode: OWNER_ONLY.file });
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
  // The words to redact are secrets themselves.
  const redact = { ...settings.redact, words: settings.redact.words.map(() => '…') };
  const publish = {
    ...settings.publish,
    remote: settings.publish.remote && withoutCredentials(settings.publish.remote),
  };
  const shown = { ...settings, time_zone: zoneName(settings.time_zone), redact, publish };
  const facts = CONFIG_KEYS.map(({ name }): [string, string] => {
    const value = name.split('.').reduce<unknown>((table, key) => asObject(table)[key], shown);
    return [name, value === undefined ? 'not set' : JSON.stringify(value)];
  });
  return out.data(shown, () => drawFacts(facts, out.paint));
}
