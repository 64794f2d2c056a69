import { LSP_OPERATIONS } from './fixture.js';

/**
 * @typedef {object} Expectation
 * @property {string} output The command that carries the element.
 * @property {string} path Of its field in that command's JSON.
 * @property {unknown[]} values Those that the fixture gives it.
 */

/** @typedef {Expectation & { id: string }} Element */

/** @param {string} output @param {string} path @param {...unknown} values @returns {Expectation} */
const field = (output, path, ...values) => ({ output, path, values });

/** @param {string} path @param {...unknown} values */
const record = (path, ...values) => field('export', `sessions.records.${path}`, ...values);
/** @type {typeof record} */
const entry = (path, ...values) => field('export', `sessions.entries.${path}`, ...values);
/** @type {typeof record} */
const snapshot = (path, ...values) => field('snapshots', `snapshots.metadata.${path}`, ...values);

/** Gives ids such as CE-001. @param {string} prefix @param {Expectation[]} expectations */
function numbered(prefix, expectations) {
  return expectations.map((expectation, index) => {
    const number = String(index + 1).padStart(3, '0');
    return { id: `${prefix}-${number}`, ...expectation };
  });
}

/** @param {string} cwd The fixture's project. @returns {Element[]} */
export const transcriptElements = (cwd) => [
  ...numbered('CE', [
    entry('text', 'User words'),
    entry('text', 'Assistant words'),
    entry('text', 'A thought'),
    record('blocks.signature', 'sig'),
    entry('tool.name', 'Edit'),
    entry('tool.input.new_string', 'b'),
    entry('tool.id', 't1'),
    entry('tool.output', 'Edited'),
    record('blocks.isError', true, false, undefined),
    entry('attachments.mediaType', 'image/png'),
  ]),
  ...numbered('IL', [
    entry('timestamp', '2026-03-02T09:00:00.000Z'),
    entry('id', 'u1'),
    record('parentUuid', 'u1'),
    record('logicalParentUuid', 'leaf'),
    record('sessionId', '0f1de117-0000-4000-8000-000000000000'),
    record('requestId', 'r1'),
    record('messageId', 'm1'),
  ]),
  ...numbered('UT', [
    entry('model', 'claude-opus-4-8'),
    record('usage.input', 11),
    record('usage.output', 12),
    record('usage.cacheCreation', 30),
    record('usage.cacheRead', 14),
    record('usage.cacheCreation5m', 13),
    record('usage.cacheCreation1h', 17),
    record('usage.webSearches', 2),
    record('usage.webFetches', 3),
    record('usage.serviceTier', 'standard'),
    record('stopReason', 'end_turn', 'tool_use'),
  ]),
  ...numbered('EN', [
    record('cwd', cwd),
    record('gitBranch', 'main'),
    record('version', '2.1.232'),
    record('userType', 'external'),
  ]),
  ...numbered('AH', [
    record('isSidechain', true, false),
    record('isTeammate', true),
    record('agentId', 'a1'),
    record('slug', 'calm-blue-tide'),
  ]),
  ...numbered('ER', [
    record('isApiErrorMessage', true),
    record('error', 'rate_limit'),
    record('errorStatus', 529),
    record('retryAttempt', 1),
    record('maxRetries', 10),
    record('retryInMs', 500),
    record('cause.code', 'ECONNRESET'),
  ]),
  ...numbered('SM', [
    record('subtype', 'api_error', 'compact_boundary', 'local_command', 'stop_hook_summary'),
    record('level', 'error'),
    record('toolUseResult.userModified', false),
    record('compactMetadata.trigger', 'manual'),
    record('container.id', 'box'),
    record('contextManagement.edits', 1),
    record('thinkingMetadata.level', 'high'),
    record('thinkingMetadata.disabled', false),
    record('thinkingMetadata.triggers.text', 'ultrathink'),
  ]),
  ...numbered('SP', [
    record('summary', 'A title'),
    record('leafUuid', 'leaf'),
    record('fileBackups.path', 'a.ts'),
    record('fileBackups.backupFileName', 'abc@v1'),
    record('fileBackups.version', 1),
    record('fileBackups.backupTime', '2026-03-02T09:00:01.000Z'),
    record('operation', 'enqueue', 'dequeue', 'remove', 'popAll'),
    entry('text', '/cost'),
    record('todos.content', 'Sweep'),
    record('todos.status', 'pending'),
    record('todos.activeForm', 'Sweeping'),
    record('toolUseResult.structuredPatch.lines', '-a', '+b'),
  ]),
  ...numbered('LSP', [
    entry('tool.input.operation', ...LSP_OPERATIONS),
    entry('tool.input.filePath', 'a.ts'),
    entry('tool.input.line', 4),
    entry('tool.input.character', 7),
    ...LSP_OPERATIONS.map((operation) => record('toolUseResult.result', `${operation} result`)),
  ]),
];

/** @type {Element[]} */
export const OTHER_ELEMENTS = [
  { id: 'BJ-001', ...field('backup', 'content', 'backed up') },
  { id: 'BJ-002', ...snapshot('model', 'opus') },
  { id: 'BJ-003', ...snapshot('model', 'haiku') },
  { id: 'BJ-004', ...snapshot('sectionHeaders', 'User instructions') },
  { id: 'BJ-005', ...snapshot('sectionHeaders', 'Project instructions') },
  { id: 'BJ-006', ...snapshot('servers', 'tracker') },
  { id: 'BJ-007', ...snapshot('sectionHeaders', 'User command') },
  { id: 'BJ-008', ...snapshot('sectionHeaders', 'Project command') },
  { id: 'BJ-009', ...field('snapshots', 'credentials', 'present') },
  { id: 'BJ-010', ...record('permissionMode', 'plan') },
  { id: 'BJ-011', ...snapshot('hooks', 'Stop') },
  { id: 'BJ-012', ...field('commits', 'subject', 'During the session') },
  { id: 'BJ-013', ...entry('thread', 'a1') },
  { id: 'BJ-014', ...snapshot('retentionDays', 9) },
  { id: 'BJ-015', ...snapshot('sandbox.enabled', true) },
  { id: 'BJ-017', ...snapshot('sectionHeaders', 'User rule') },
  { id: 'BJ-018', ...snapshot('sectionHeaders', 'Project rule') },
  { id: 'BJ-019', ...field('backup', 'version', 1) },
  { id: 'BJ-021', ...snapshot('sectionHeaders', 'User style') },
  ...numbered('NF', [
    record('slug', 'calm-blue-tide'),
    record('customTitle', 'Renamed'),
    entry('abandoned', true),
    entry('tool.name', 'mcp__claude-in-chrome__navigate'),
    snapshot('paths', 'src/**'),
  ]),
];

export const NOT_COUNTED = [
  'BJ-016: telemetry is sent to an endpoint, and is not stored on disk.',
  "BJ-020: the Chrome extension's state is not stored in the Claude directory.",
  'BJ-006 is counted for .mcp.json only. ' +
    '~/.claude.json holds account secrets, and is never opened.',
];
