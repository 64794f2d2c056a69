import { tideCurve } from '../sample/picture.js';
import { transcript } from '../sample/builder/transcript.js';

export const LSP_OPERATIONS = [
  'goToDefinition',
  'findReferences',
  'hover',
  'documentSymbol',
  'workspaceSymbol',
  'goToImplementation',
  'prepareCallHierarchy',
  'incomingCalls',
  'outgoingCalls',
];

const USAGE = {
  input_tokens: 11,
  output_tokens: 12,
  cache_creation_input_tokens: 30,
  cache_read_input_tokens: 14,
  cache_creation: { ephemeral_5m_input_tokens: 13, ephemeral_1h_input_tokens: 17 },
  server_tool_use: { web_search_requests: 2, web_fetch_requests: 3 },
  service_tier: 'standard',
};

/**
 * The files of a Claude directory, with one session that has every element.
 * @param {string} cwd
 * @returns {Record<string, string>}
 */
export function claudeFiles(cwd) {
  const session = transcript('fidelity', {
    id: '0f1de117-0000-4000-8000-000000000000',
    cwd,
    usage: USAGE,
    fields: { slug: 'calm-blue-tide' },
  });
  const thinkingMetadata = { level: 'high', disabled: false, triggers: [{ text: 'ultrathink' }] };
  const todos = [{ content: 'Sweep', status: 'pending', activeForm: 'Sweeping' }];
  session.prompt('User words', {
    uuid: 'u1',
    isTeammate: true,
    permissionMode: 'plan',
    thinkingMetadata,
    todos,
  });
  session
    .user([tideCurve()], { uuid: 'u2' })
    .block({ type: 'thinking', thinking: 'A thought', signature: 'sig' });
  const message = {
    id: 'm1',
    model: 'claude-opus-4-8',
    content: 'Assistant words',
    container: { id: 'box' },
    context_management: { edits: 1 },
  };
  session.line('assistant', { message, requestId: 'r1' });
  const structuredPatch = [{ oldStart: 1, newStart: 1, lines: ['-a', '+b'] }];
  session.call('Edit', { file_path: `${cwd}/a.ts`, old_string: 'a', new_string: 'b' }, 'Edited', {
    id: 't1',
    toolUseResult: { structuredPatch, userModified: false },
  });
  session
    .error('Bash', { command: 'false' }, 'Exit code 1')
    .call('Bash', { command: 'true' }, 'ok', { error: false });
  session.call('mcp__claude-in-chrome__navigate', {}, 'ok');
  for (const operation of LSP_OPERATIONS) {
    session.call('LSP', { operation, filePath: 'a.ts', line: 4, character: 7 }, 'Found', {
      toolUseResult: { result: `${operation} result` },
    });
  }
  session.subagent({ id: 'a1', description: 'Help', prompt: 'Brief' }, (agent) =>
    agent.reply('Report'),
  );
  session.reply('API Error', { isApiErrorMessage: true, error: 'rate_limit' });
  session.system('api_error', {
    level: 'error',
    error: { status: 529 },
    cause: { code: 'ECONNRESET' },
    retryAttempt: 1,
    maxRetries: 10,
    retryInMs: 500,
  });
  session
    .system('stop_hook_summary')
    .system('local_command', { content: '<command-name>/cost</command-name>' });
  session.reply('Before', { uuid: 'leaf' }).compact('Summary', { trigger: 'manual' });
  session.prompt('Taken back').rewind().prompt('Instead').title('Renamed', { custom: true });
  session.raw({ type: 'summary', summary: 'A title', leafUuid: 'leaf' });
  for (const operation of ['enqueue', 'dequeue', 'remove', 'popAll']) {
    session.raw({ type: 'queue-operation', operation, content: 'Queued' });
  }
  const backup = { backupFileName: 'abc@v1', version: 1, backupTime: '2026-03-02T09:00:01.000Z' };
  session.raw({
    type: 'file-history-snapshot',
    messageId: 'u1',
    snapshot: { trackedFileBackups: { 'a.ts': backup } },
  });

  const settings = {
    model: 'opus',
    cleanupPeriodDays: 9,
    sandbox: { enabled: true },
    hooks: { Stop: [{}] },
  };
  return {
    ...session.files(),
    [`file-history/${session.id}/abc@v1`]: 'backed up',
    '.credentials.json': '',
    'settings.json': JSON.stringify(settings),
    'CLAUDE.md': '# User instructions',
    'commands/a.md': '# User command',
    'rules/a.md': '# User rule',
    'output-styles/a.md': '# User style',
  };
}

export const PROJECT_FILES = {
  '.mcp.json': '{"mcpServers":{"tracker":{}}}',
  '.claude/settings.json': '{"model":"haiku"}',
  '.claude/CLAUDE.md': '# Project instructions',
  '.claude/commands/a.md': '# Project command',
  '.claude/rules/a.md': '---\npaths: src/**\n---\n# Project rule',
};
