import * as z from 'zod';
import { stripAnsi } from '../../../base/ansi.ts';
import { asObject, asText } from '../../../base/json.ts';
import { looseFlag, looseText } from '../../../base/loose.ts';
import type { Commit } from '../../../model/commit.ts';
import { defineTool, type Tool } from '../../../session/tools/define.ts';
import { code, plain, terminal } from '../../../session/tools/parts.ts';

const COMMITTED = /^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] (.+)$/gm;

function commitsIn(command: string, output: string): Commit[] {
  if (!/\bgit\b/.test(command) || !/\b(?:commit|cherry-pick|revert)\b/.test(command)) return [];
  return [...stripAnsi(output).matchAll(COMMITTED)].map(([, hash = '', subject = '']) => ({
    hash,
    subject,
  }));
}

export const bashTool = defineTool({
  names: ['Bash', 'PowerShell'],
  category: 'shell',
  input: z.looseObject({
    command: z.string(),
    description: looseText,
    run_in_background: looseFlag,
  }),
  describe: ({ name, input, output, detail }) => ({
    target: input.description?.trim() || input.command,
    note: input.run_in_background || detail.backgroundTaskId ? 'in the background' : undefined,
    parts: [
      code(input.command, name === 'PowerShell' ? 'powershell' : 'bash', 'command'),
      terminal(output || [asText(detail.stdout), asText(detail.stderr)].filter(Boolean).join('\n')),
    ],
    commits: commitsIn(input.command, output),
  }),
});

/** It runs a command too, but in the background, so its errors are never the command's. */
export const monitorTool: Tool = { ...bashTool, names: ['Monitor'], category: 'other' };

const taskId = z.looseObject({
  task_id: looseText,
  bash_id: looseText,
  shell_id: looseText,
  agentId: looseText,
});

function idOf(input: z.infer<typeof taskId>): string | undefined {
  return input.task_id ?? input.bash_id ?? input.shell_id ?? input.agentId;
}

export const taskOutputTool = defineTool({
  names: ['TaskOutput', 'BashOutput', 'AgentOutputTool'],
  category: 'other',
  input: taskId,
  describe({ input, output, detail }) {
    const task = asObject(detail.task);
    const status = /<status>(\w+)<\/status>/.exec(output)?.[1];
    const printed = output
      .replace(
        /^<(retrieval_status|task_id|task_type|status|exit_code|timestamp)>[^<\n]*<\/\1>\n*/gm,
        '',
      )
      .replace(/^<\/?(?:stdout|stderr|output)>$\n?/gm, '');
    const exitCode = /<exit_code>(\d+)</.exec(output)?.[1];
    return {
      target: asText(task.description) ?? asText(detail.command) ?? idOf(input),
      note: status,
      run: { verb: 'Checked', noun: 'task output' },
      parts: [
        printed.trim() !== '' && {
          kind: 'terminal',
          role: 'output',
          text: printed.trim(),
          exitCode: exitCode ? Number(exitCode) : undefined,
        },
      ],
    };
  },
});

export const taskStopTool = defineTool({
  names: ['TaskStop', 'KillShell', 'KillBash'],
  category: 'other',
  input: taskId,
  describe: ({ input, output }) => ({
    target: idOf(input),
    parts: [plain(/"message":"((?:[^"\\]|\\.){0,2000})"/.exec(output)?.[1] ?? output)],
  }),
});
