import * as z from 'zod';
import { asText, type JsonObject, tryParseJson } from '../../../base/json.ts';
import { looseText } from '../../../base/loose.ts';
import { countLines, firstLine } from '../../../base/text.ts';
import type { FileTouch } from '../../../model/file.ts';
import { type CallContext, defineTool, type Description } from '../../../session/tools/define.ts';
import { code, fields, terminal } from '../../../session/tools/parts.ts';
import { describeCommand } from '../../shared/tools/command.ts';
import { commitsIn } from '../../shared/tools/commits.ts';
import { commandOf, pathFrom, shellPatchOf, workdirOf } from './command-line.ts';
import { POLL_TOOLS, SCRIPT_TOOL, SHELL_TOOLS } from './names.ts';
import { describePatchIn } from './patch.ts';
import { plainReadsIn } from './plain-reads.ts';

export const TRUNCATION_NOTE =
  /…\d+ (?:tokens|chars) truncated…|^\[\.\.\. omitted \d+ of \d+ lines|^Warning: truncated output/m;
/** It says more of a script than its first line does. */
const FIRST_COMMAND = /\bcmd"?: *("(?:[^"\\\n]|\\.){1,2000}")/;
const KEY_NAMES = new Map([
  ['\u0003', 'Ctrl-C'],
  ['\u0004', 'Ctrl-D'],
  ['\n', 'Enter'],
  ['\r', 'Enter'],
]);

function readsOf(
  { input, output }: CallContext<JsonObject>,
  command: string,
): Partial<Description> {
  const { reads, isAlone } = plainReadsIn(command);
  const count = countLines(output);
  const hasLines = isAlone && reads.length === 1 && count > 0 && !TRUNCATION_NOTE.test(output);
  const files = reads.map(({ path, first }): FileTouch => ({
    path: pathFrom(workdirOf(input), path),
    action: 'read',
    lines: hasLines && first ? [first, first + count - 1] : undefined,
  }));
  return { files, run: isAlone && files.length === 1 ? { verb: 'Read', noun: 'file' } : undefined };
}

export const shellTool = defineTool({
  names: SHELL_TOOLS,
  category: 'shell',
  input: z.looseObject({}).refine((input) => commandOf(input) !== undefined),
  describe(context) {
    const { input, output, detail, relative } = context;
    const command = commandOf(input) ?? '';
    const ran = describeCommand({ command, output, isInBackground: Boolean(detail.processId) });
    const workdir = workdirOf(input);
    const folder = workdir && relative(workdir);
    const asides = { In: folder === '.' ? undefined : folder, Why: asText(input.justification) };
    const patch = shellPatchOf(input);
    const patched = patch && describePatchIn(context, patch.text, patch.workdir);
    return {
      ...ran,
      ...(patched ? { files: patched.files } : readsOf(context, command)),
      label: 'Shell',
      parts: [fields(asides), ...ran.parts, ...(patched?.parts ?? [])],
    };
  },
});

/** A call that only waits is joined to its command, unless that is not recorded. */
export const pollTool = defineTool({
  names: POLL_TOOLS,
  category: 'shell',
  input: z.looseObject({ chars: looseText }),
  describe({ input: { chars, terminate }, output }) {
    if (!chars) {
      const target = terminate ? 'Stopped a script' : 'Waited for output';
      return { label: 'Shell', target, parts: [terminal(output)] };
    }
    const key = KEY_NAMES.get(chars);
    return {
      label: 'Input',
      target: key ?? chars,
      parts: [!key && code(chars, undefined, 'input'), terminal(output)],
    };
  },
});

export const scriptTool = defineTool({
  names: [SCRIPT_TOOL, 'js_repl'],
  category: 'shell',
  input: z.looseObject({ input: z.string() }),
  describe: ({ input: { input: source }, output, detail }) => ({
    label: 'Script',
    target: firstLine(asText(tryParseJson(FIRST_COMMAND.exec(source)?.[1] ?? '')) ?? source),
    note: detail.processId ? 'in the background' : undefined,
    parts: [code(source.trim(), 'js', 'command'), terminal(output)],
    commits: commitsIn(source, output),
  }),
});
