import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { decodeText } from '../base/decode.ts';
import { errorMessage, ExitCode, UserError } from '../base/errors.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../base/json.ts';
import { CONFIG_KEYS, type ConfigKey } from './keys.ts';
import type { Machine, Overrides } from './settings.ts';

/** One value, and where it was set. */
export interface Assignment {
  key: string;
  value: unknown;
  /** A file, a variable or "the command line". */
  origin: string;
  /** The folder from which a relative path counts. */
  base: string;
}

export function configError(message: string, hint: string): UserError {
  return new UserError(message, { hint, exitCode: ExitCode.Config });
}

/** Gives dotted keys. A table that is one setting's value, such as `prices`, stays whole. */
function flatten(table: JsonObject, prefix = ''): [string, unknown][] {
  return Object.entries(table).flatMap(([name, value]): [string, unknown][] => {
    const key = prefix + name;
    const isTable =
      isJsonObject(value) && CONFIG_KEYS.some((known) => known.name.startsWith(`${key}.`));
    return isTable ? flatten(value, `${key}.`) : [[key, value]];
  });
}

export async function fileAssignments(file: string): Promise<Assignment[]> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    const table = parse(decodeText(readFileSync(file)));
    return flatten(table).map(([key, value]) => ({
      key,
      value,
      origin: file,
      base: dirname(file),
    }));
  } catch (error) {
    if (!(error instanceof TomlError)) {
      throw configError(
        `${file} cannot be read: ${errorMessage(error)}`,
        'Check the path, or run "scrollback config init".',
      );
    }
    // The library's message goes on to quote the file, whose lists of words are private.
    const [reason] = error.message.split('\n');
    throw configError(
      `${file}, line ${error.line}: ${reason ?? ''}`,
      'Text needs straight quotes, ' +
        "and a path or pattern with backslashes needs single ones: 'C:\\Users'.",
    );
  }
}

/** Text that does not suit the key's type is given back as it is, for the schema to report. */
function fromVariable({ name, type }: ConfigKey, text: string): unknown {
  if (type === 'boolean') {
    if (/^(?:1|true|yes)$/i.test(text)) return true;
    if (/^(?:0|false|no)$/i.test(text)) return false;
    return text;
  }
  if (type === 'array' && !text.startsWith('[')) {
    return name === 'sources' ? text.split(delimiter) : [text];
  }
  const isJson = ['number', 'array', 'record'].includes(type);
  return isJson ? (tryParseJson(text) ?? text) : text;
}

export function variableAssignments({ env, cwd }: Machine): Assignment[] {
  return CONFIG_KEYS.flatMap((key) => {
    const text = env[key.variable];
    if (!text) return [];
    return { key: key.name, value: fromVariable(key, text), origin: key.variable, base: cwd };
  });
}

export function flagAssignments(overrides: Overrides, { cwd }: Machine): Assignment[] {
  const origin = 'The command line';
  return Object.entries(overrides).map(([key, value]) => ({ key, value, origin, base: cwd }));
}
