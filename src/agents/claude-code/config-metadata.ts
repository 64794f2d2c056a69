import { parse as parseYaml } from 'yaml';
import { splitFrontMatter } from '../../base/front-matter.ts';
import { asList, asObject, asText, type JsonObject, tryParseJson } from '../../base/json.ts';
import { countLines } from '../../base/text.ts';
import { splitFences } from '../../session/display/code-blocks.ts';

const HOOK_EVENTS =
  /\b(?:(?:Pre|Post)(?:ToolUse|Compact)|PostToolUseFailure|PermissionRequest|Notification|UserPromptSubmit|(?:Subagent)?Stop|SubagentStart|Session(?:Start|End))\b/g;

function settingsMetadata(settings: JsonObject): JsonObject {
  const permissions = asObject(settings.permissions);
  const hooks = Object.entries(asObject(settings.hooks)).flatMap(([event, groups]) =>
    asList(groups).map((group) =>
      [event, asText(asObject(group).matcher)].filter(Boolean).join(':'),
    ),
  );
  return {
    model: settings.model,
    permissions: ['allow', 'ask', 'deny'].flatMap((list) =>
      asList(permissions[list]).map((rule) => `${list} ${String(rule)}`),
    ),
    features: Object.fromEntries(
      Object.entries(settings).filter(([, value]) => typeof value === 'boolean'),
    ),
    hooks,
    plugins: Object.entries(asObject(settings.enabledPlugins)).map(([name, enabled]) => ({
      name,
      enabled,
    })),
    outputStyle: settings.outputStyle,
    retentionDays: settings.cleanupPeriodDays,
    sandbox: settings.sandbox,
    env: Object.keys(asObject(settings.env)),
  };
}

function jsonMetadata(kind: string, json: JsonObject): JsonObject {
  if (kind === 'settings') return settingsMetadata(json);
  if (kind === 'mcp') return { servers: Object.keys(asObject(json.mcpServers ?? json)) };
  if (json.plugins === undefined) return { plugins: [{ name: json.name, version: json.version }] };
  const installs = Object.entries(asObject(json.plugins));
  return {
    plugins: installs.map(([name, found]) => ({
      name,
      version: asObject(asList(found)[0] ?? found).version,
    })),
  };
}

function frontMatterOf(yaml: string | undefined): JsonObject {
  try {
    return asObject(parseYaml(yaml ?? '', { logLevel: 'error' }));
  } catch {
    // Claude Code accepts descriptions that are not valid YAML.
    return { description: /^description: (.*)/m.exec(yaml ?? '')?.[1] };
  }
}

function markdownMetadata(kind: string, text: string): JsonObject {
  const { yaml, body } = splitFrontMatter(text);
  const { name, description, model, tools, paths } = frontMatterOf(yaml);
  const segments = splitFences(body);
  const hooks = [...new Set(text.match(HOOK_EVENTS))];
  return {
    name,
    description,
    model,
    tools,
    paths,
    lineCount: countLines(text),
    sectionHeaders: segments.flatMap((segment) =>
      segment.kind === 'text' ? (segment.text.match(/(?<=^#{1,6} ).+/gm) ?? []) : [],
    ),
    hasCodeBlocks: segments.some((segment) => segment.kind === 'code'),
    ...(kind === 'hooks' && { hookCount: hooks.length, hooks }),
  };
}

/** What a configuration file says, in brief. `text` must be masked already. */
export function configMetadata(kind: string, text: string): JsonObject {
  return ['settings', 'mcp', 'plugin'].includes(kind)
    ? jsonMetadata(kind, asObject(tryParseJson(text)))
    : markdownMetadata(kind, text);
}
