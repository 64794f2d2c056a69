import { isJsonObject, limitNesting, prettyJson, tryParseJson } from '../base/json.ts';
import { redactionMark } from './mark.ts';

const MASK = redactionMark('config-value');
/** Anything under these keys may be a secret, whatever it looks like. */
const OPAQUE = /^(?:env|headers|args|oauth)$/;

function isOpaque(key: string, secretKeys: RegExp | undefined): boolean {
  return OPAQUE.test(key) || secretKeys?.test(key) === true;
}

function masked(value: unknown, key: string, opaque: boolean, secretKeys?: RegExp): unknown {
  if (Array.isArray(value)) return value.map((item) => masked(item, key, opaque, secretKeys));
  if (isJsonObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [
        name,
        masked(child, name, opaque || isOpaque(name, secretKeys), secretKeys),
      ]),
    );
  }
  if (opaque) return MASK;
  // A server's address may hold a key in its path or its query.
  return key === 'url' && typeof value === 'string'
    ? value.replace(/^(\w+:\/\/[^/?]+)[/?].+/s, `$1/${MASK}`)
    : value;
}

/** A settings or MCP file with the values of its environment, headers and arguments masked. This is never switched off. */
export function maskConfigJson(text: string, secretKeys?: RegExp): string {
  const value = tryParseJson(text);
  if (value === undefined)
    return 'This version is not valid JSON. It is not shown, because its secrets cannot be told from the rest.';
  return prettyJson(masked(limitNesting(value), '', false, secretKeys));
}

/** An agent's or skill's header can define MCP servers too. */
export function maskConfigYaml(yaml: string, secretKeys?: RegExp): string {
  let maskedIndent: number | undefined;
  const lines = yaml.split('\n').map((line) => {
    const [, lead = '', key, rest = ''] = /^([\s-]*)(?:([\w-]+):)?(.*)$/s.exec(line) ?? [];
    if (maskedIndent !== undefined && lead.length > maskedIndent)
      return `${lead}${key ? `${key}: ` : ''}${MASK}`;
    maskedIndent = key && isOpaque(key, secretKeys) ? lead.length : undefined;
    return maskedIndent !== undefined && rest.trim() ? `${lead}${key ?? ''}: ${MASK}` : line;
  });
  return lines.join('\n');
}
