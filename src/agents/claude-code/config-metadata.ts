import { asList, asObject, type JsonObject, tryParseJson } from '../../base/json.ts';
import { hookNames, markdownMetadata } from '../shared/config-metadata.ts';

const HOOK_EVENTS =
  /\b(?:(?:Pre|Post)(?:ToolUse|Compact)|PostToolUseFailure|PermissionRequest|Notification|UserPromptSubmit|(?:Subagent)?Stop|SubagentStart|Session(?:Start|End))\b/g;

/** Such as "allow Bash(ls)". */
function permissionRules(permissions: JsonObject): string[] {
  return ['allow', 'ask', 'deny'].flatMap((list) =>
    asList(permissions[list]).map((rule) => `${list} ${String(rule)}`),
  );
}

function settingsMetadata(settings: JsonObject): JsonObject {
  const switches = Object.entries(settings).filter(([, value]) => typeof value === 'boolean');
  const plugins = Object.entries(asObject(settings.enabledPlugins));
  return {
    model: settings.model,
    permissions: permissionRules(asObject(settings.permissions)),
    features: Object.fromEntries(switches),
    hooks: hookNames(asObject(settings.hooks)),
    plugins: plugins.map(([name, enabled]) => ({ name, enabled })),
    outputStyle: settings.outputStyle,
    retentionDays: settings.cleanupPeriodDays,
    sandbox: settings.sandbox,
    env: Object.keys(asObject(settings.env)),
  };
}

/** From one plugin's own manifest, or from the list of those that are installed. */
function pluginsIn(json: JsonObject): JsonObject[] {
  if (json.plugins === undefined) return [{ name: json.name, version: json.version }];
  return Object.entries(asObject(json.plugins)).map(([name, installs]) => {
    // A plugin has a list of installs, or a single one.
    const install = asObject(asList(installs)[0] ?? installs);
    return { name, version: install.version };
  });
}

function jsonMetadata(kind: string, json: JsonObject): JsonObject {
  if (kind === 'settings') return settingsMetadata(json);
  if (kind === 'mcp') return { servers: Object.keys(asObject(json.mcpServers ?? json)) };
  return { plugins: pluginsIn(json) };
}

function hookMetadata(text: string): JsonObject {
  const hooks = [...new Set(text.match(HOOK_EVENTS))];
  return { hookCount: hooks.length, hooks };
}

/** What a configuration file says, in brief. `text` must be masked already. */
export function configMetadata(kind: string, text: string): JsonObject {
  return ['settings', 'mcp', 'plugin'].includes(kind)
    ? jsonMetadata(kind, asObject(tryParseJson(text)))
    : { ...markdownMetadata(text), ...(kind === 'hooks' && hookMetadata(text)) };
}
