import type { FileRole } from '../../model/input.ts';

export const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';

/** A path pattern, with the session's id as its first group where the path holds one. */
export type Rule = [pattern: RegExp, role: FileRole];

function rule(source: string, role: FileRole): Rule {
  return [new RegExp(`^(?:${source})$`, 'i'), role];
}

const INSTRUCTIONS = String.raw`CLAUDE(?:\.local)?\.md|hooks\.md`;
const CUSTOMISATION = [
  INSTRUCTIONS,
  String.raw`settings(?:\.local)?\.json`,
  String.raw`(?:commands|agents|rules|output-styles|agent-memory)/.+\.md`,
  String.raw`skills/[^/]+/SKILL\.md`,
].join('|');

/** What is read from a folder of transcripts, or from `projects/`. The first match decides. */
export const TRANSCRIPT_RULES: Rule[] = [
  rule(String.raw`(?:.*/)?([^/]+)/subagents/(?:.+/)?agent-[^/]+\.jsonl`, 'agent'),
  rule(String.raw`(?:.*/)?([^/]+)/subagents/(?:.+/)?agent-[^/]+\.meta\.json`, 'agent-meta'),
  rule(String.raw`(?:.*/)?([^/]+)/tool-results/[^/]+`, 'tool-result'),
  rule(String.raw`(?:.*/)?([^/]+)/custom-title\.json`, 'custom-title'),
  rule(
    String.raw`(?:.*/)?agent-[0-9a-z_-]*\d[0-9a-z_-]*\.jsonl|(?:.*/)?agent-[a-f]+\.jsonl`,
    'agent',
  ),
  rule(String.raw`(?:.*/)?(${UUID})\.jsonl`, 'transcript'),
  rule(String.raw`(?:.*/)?-?[^/]+/memory/[^/]+\.md`, 'config'),
  rule(
    String.raw`(?!(?:.*/)?${UUID}[/.]|.*/subagents/|(?:.*/)?(?:sessions-index|history)\.json).+\.(?:jsonl|ndjson)`,
    'transcript',
  ),
];

/** Files that may be a transcript in another format. Only a folder that the user named is searched for them. */
export const LOOSE_RULES: Rule[] = [
  rule(
    String.raw`(?!(?:.*/)?(?:${UUID}/|\.)|.*(?:sessions-index|\.meta|settings(?:\.local)?)\.json$).+\.(?:txt|json|log)`,
    'transcript',
  ),
];

/** What is read from a Claude directory, beside `projects/`. Nothing else there is ever opened. */
export const CLAUDE_DIRECTORY_RULES: Rule[] = [
  rule(String.raw`file-history/([^/]+)/[^/]+@v\d+`, 'file-backup'),
  rule(String.raw`tasks/(${UUID})/[^/]+\.json`, 'task'),
  rule(String.raw`todos/(${UUID})-[^/]+\.json`, 'task'),
  rule(String.raw`tasks/[^/]+/[^/]+\.json`, 'task'),
  rule(String.raw`plans/[^/]+\.md`, 'plan'),
  rule(String.raw`history\.jsonl`, 'history'),
  rule(CUSTOMISATION, 'config'),
  rule(
    String.raw`plugins/installed_plugins\.json|plugins/cache/.+/\.claude-plugin/plugin\.json`,
    'config',
  ),
];
export const CLAUDE_DIRECTORY_FOLDERS =
  /^(?:(?:file-history|tasks|todos|plans|commands|agents|rules|output-styles|agent-memory)(?:\/.*)?|skills(?:\/[^/]+)?|plugins(?:\/cache(?:\/[^/]+){0,3}(?:\/\.claude-plugin)?)?)$/;

/** What is read from a folder that a session worked in. */
export const PROJECT_RULES: Rule[] = [
  rule(
    String.raw`${INSTRUCTIONS}|AGENTS\.md|\.mcp\.json|\.claude-plugin/plugin\.json|\.claude/(?:${CUSTOMISATION})`,
    'config',
  ),
];
export const PROJECT_FOLDERS =
  /^\.claude(?:-plugin|\/(?:commands|agents|rules|output-styles|agent-memory)(?:\/.*)?|\/skills(?:\/[^/]+)?)?$/;

export function classify(
  path: string,
  rules: readonly Rule[],
): { role: FileRole; sessionId?: string } | undefined {
  for (const [pattern, role] of rules) {
    const match = pattern.exec(path);
    if (match) return { role, sessionId: match[1] };
  }
  return undefined;
}
