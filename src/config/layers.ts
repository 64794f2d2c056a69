import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { decodeText } from '../base/decode.ts';
import { errorMessage, ExitCode, UserError } from '../base/errors.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../base/json.ts';
import { CONFIG_KEYS, type ConfigKey } from './keys.ts';
import type { Machine } from './settings.ts';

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
      "Text needs straight quotes, and a path or pattern with backslashes needs single ones: 'C:\\Users'.",
    );
  }
}

function fromVariable({ name, type }: ConfigKey, text: string): unknown {
  if (type === 'boolean')
    return /^(?:1|true|yes)$/i.test(text) || (/^(?:0|false|no)$/i.test(text) ? false : text);
  if (type === 'array' && !text.startsWith('['))
    return name === 'sources' ? text.split(delimiter) : [text];
  return ['number', 'array', 'record'].includes(type) ? (tryParseJson(text) ?? text) : text;
}

export function variableAssignments({ env, cwd }: Machine): Assignment[] {
  return CONFIG_KEYS.flatMap((key) => {
    const text = env[key.variable];
    return text
      ? { key: key.name, value: fromVariable(key, text), origin: key.variable, base: cwd }
      : [];
  });
}
