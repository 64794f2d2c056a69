import * as z from 'zod';
import { asText } from '../../../base/json.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { anyOutput, fields } from '../../../session/tools/parts.ts';

/** Tools whose input is a few named values, and needs no more than a list of them. */
export const simpleTool = defineTool({
  names: [
    'Artifact',
    'CronCreate',
    'CronDelete',
    'CronList',
    'EnterWorktree',
    'ExitWorktree',
    'ListMcpResourcesTool',
    'Poll',
    'PushNotification',
    'ReadMcpResourceTool',
    'ScheduleWakeup',
    'SendUserFile',
    'StructuredOutput',
    'TeamCreate',
    'TeamDelete',
  ],
  category: 'other',
  input: z.looseObject({}),
  describe: ({ input, output }) => ({
    target:
      asText(input.reason) ??
      asText(input.description) ??
      Object.values(input).map(asText).find(Boolean),
    parts: [fields(input), anyOutput(output)],
  }),
});
