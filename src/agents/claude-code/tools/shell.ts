import * as z from 'zod';
import { asObject, asText } from '../../../base/json.ts';
import { looseFlag, looseText } from '../../../base/loose.ts';
import { defineTool, type Tool } from '../../../session/tools/define.ts';
import { plain } from '../../../session/tools/parts.ts';
import { describeCommand } from '../../shared/tools/command.ts';

/** A background task's output comes with tagged facts about the task, and in tags of its own. */
const TASK_FACTS =
  /^<(retrieval_status|task_id|task_type|status|exit_code|timestamp)>[^<\n]*<\/\1>\n*/gm;
const OUTPUT_TAGS = /^<\/?(?:stdout|stderr|output)>$\n?/gm;
/** The `message` of a result that is JSON. */
const JSON_MESSAGE = /"message":"((?:[^"\\]|\\.){0,2000})"/;

export const bashTool = defineTool({
  names: ['Bash', 'PowerShell'],
  category: 'shell',
  input: z.looseObject({
    command: z.string(),
    description: looseText,
    run_in_background: looseFlag,
  }),
  describe({ name, input, output, errorText, detail }) {
    const streams = [asText(detail.stdout), asText(detail.stderr)].filter(Boolean);
    return describeCommand({
      command: input.command,
      description: input.description,
      output: output || streams.join('\n'),
      language: name === 'PowerShell' ? 'powershell' : 'bash',
      isInBackground: Boolean(input.run_in_background || detail.backgroundTaskId),
      errorText,
      commitHash: asText(asObject(asObject(detail.gitOperation).commit).sha),
    });
  },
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
    const printedCode = /<exit_code>(\d+)</.exec(output)?.[1];
    const exitCode = printedCode ? Number(printedCode) : undefined;
    const text = output.replace(TASK_FACTS, '').replace(OUTPUT_TAGS, '').trim();
    return {
      target: asText(task.description) ?? asText(detail.command) ?? idOf(input),
      note: status,
      run: { verb: 'Checked', noun: 'task output' },
      parts: [text !== '' && { kind: 'terminal', role: 'output', text, exitCode }],
    };
  },
});

export const taskStopTool = defineTool({
  names: ['TaskStop', 'KillShell', 'KillBash'],
  category: 'other',
  input: taskId,
  describe: ({ input, output }) => ({
    target: idOf(input),
    parts: [plain(JSON_MESSAGE.exec(output)?.[1] ?? output)],
  }),
});
