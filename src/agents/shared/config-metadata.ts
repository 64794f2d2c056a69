import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { splitFrontMatter } from '../../base/front-matter.ts';
import {
  asList,
  asObject,
  asText,
  isJsonObject,
  type JsonObject,
  tryParseJson,
} from '../../base/json.ts';
import { countLines } from '../../base/text.ts';
import { splitFences } from '../../session/display/code-blocks.ts';

const HEADING_TEXT = /(?<=^#{1,6} ).+/gm;

function frontMatterOf(yaml: string | undefined): JsonObject {
  try {
    return asObject(parseYaml(yaml ?? '', { logLevel: 'error' }));
  } catch {
    // Agents accept descriptions that are not valid YAML.
    return { description: /^description: (.*)/m.exec(yaml ?? '')?.[1] };
  }
}

export function markdownMetadata(text: string): JsonObject {
  const { yaml, body } = splitFrontMatter(text);
  const { name, description, model, tools, paths } = frontMatterOf(yaml);
  const segments = splitFences(body);
  const prose = segments.filter((segment) => segment.kind === 'text');
  return {
    name,
    description,
    model,
    tools,
    paths,
    lineCount: countLines(text),
    sectionHeaders: prose.flatMap((segment) => segment.text.match(HEADING_TEXT) ?? []),
    hasCodeBlocks: segments.some((segment) => segment.kind === 'code'),
  };
}

/** Such as "PreToolUse:Bash", or "Stop" for a hook that has no matcher. */
export function hookNames(hooks: JsonObject): string[] {
  return Object.entries(hooks).flatMap(([event, listed]) => {
    const groups = asList(listed).filter(isJsonObject);
    return groups.map(({ matcher }) => [event, asText(matcher)].filter(Boolean).join(':'));
  });
}

function settingsIn(text: string): JsonObject {
  try {
    return asObject(tryParseJson(text) ?? parseToml(text));
  } catch {
    return {};
  }
}

/** What a file of a kind that `commonConfig` gives says, in brief. */
export function commonMetadata(kind: string, text: string): JsonObject {
  if (kind !== 'settings' && kind !== 'mcp') return markdownMetadata(text);
  const settings = settingsIn(text);
  const servers = Object.keys(asObject(settings.mcpServers ?? settings.mcp_servers));
  if (kind === 'mcp') return { servers };
  const switches = Object.entries(settings).filter(([, value]) => typeof value === 'boolean');
  const hooks = hookNames(asObject(settings.hooks));
  return { model: asText(settings.model), features: Object.fromEntries(switches), servers, hooks };
}
