import { splitFrontMatter } from '../base/front-matter.ts';
import { isJsonObject, limitNesting, prettyJson, tryParseJson } from '../base/json.ts';
import { maskedValue, type SecretKeyTest, secretKeyTest } from './config-rule.ts';

const NOT_JSON =
  'This version is not valid JSON. ' +
  'It is not shown, because its secrets cannot be told from the rest.';

function maskJson(text: string, isSecretKey: SecretKeyTest): string {
  function masked(value: unknown, key: string, isSecret: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => masked(item, key, isSecret));
    if (!isJsonObject(value)) return maskedValue(value, key, isSecret);
    const entries = Object.entries(value).map(([name, child]) => [
      name,
      masked(child, name, isSecret || isSecretKey(name)),
    ]);
    return Object.fromEntries(entries);
  }

  const config = tryParseJson(text);
  return config === undefined ? NOT_JSON : prettyJson(masked(limitNesting(config), '', false));
}

/**
 * A configuration file with the values of its environment, headers and arguments masked. Those can
 * be in JSON, or in the YAML header of a subagent or a skill. This is never switched off.
 */
export async function maskConfigFile(
  path: string,
  text: string,
  agentKeys?: RegExp,
): Promise<string> {
  const isSecretKey = secretKeyTest(agentKeys);
  if (/\.json$/i.test(path)) return maskJson(text, isSecretKey);

  const { yaml, body } = splitFrontMatter(text);
  if (yaml === undefined) return text;
  // The YAML parser is slow to load, and most runs have no file to mask.
  const { maskYaml } = await import('./config-yaml.ts');
  return `---\n${maskYaml(yaml, isSecretKey)}---\n${body}`;
}
