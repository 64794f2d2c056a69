import { toolsNamed } from '../../agents/claude-code/tools/list.ts';
import { asObject, asText, isJsonObject, prettyJson, tryParseJson } from '../../base/json.ts';
import { projectRelative } from '../../base/paths.ts';
import { type Shelf, shelfOf, shelved } from '../../base/shelf.ts';
import type { Steps } from '../../base/steps.ts';
import { oneLine } from '../../base/text.ts';
import type { CallView } from '../../model/call-view.ts';
import type { Part } from '../../model/parts.ts';
import { isCall, type Session, threadItems, type ToolCall } from '../../model/session.ts';
import type { CallContext, Description, ThreadMemory } from './define.ts';
import { errorLine, exitCodeIn } from './error-line.ts';
import { anyOutput, code, fields, plain } from './parts.ts';

/** Gives the view of any call of one session. */
export type CallViews = (call: ToolCall) => CallView;

const MCP_NAME = /^mcp__(.+?)__(.+)$/;

/** Models sometimes send a list or an object as a string of JSON. */
function withParsedStrings(input: unknown): unknown {
  const parsed = (value: unknown): unknown =>
    typeof value === 'string' && /^[[{]/.test(value) ? (tryParseJson(value) ?? value) : value;
  const outer = parsed(input);
  return isJsonObject(outer)
    ? Object.fromEntries(Object.entries(outer).map(([key, value]) => [key, parsed(value)]))
    : outer;
}

function describeKnown(context: CallContext<unknown>): Description | undefined {
  for (const tool of toolsNamed(context.name)) {
    const description =
      tool.describe(context) ??
      tool.describe({ ...context, input: withParsedStrings(context.input) });
    if (description) return description;
  }
  return undefined;
}

function describeAny({ name, input, output }: CallContext<unknown>): Description {
  const [, server, method] = MCP_NAME.exec(name) ?? [];
  const values = Object.values(asObject(input));
  const isFlat = server !== undefined && values.every((value) => typeof value !== 'object');
  const isEmpty = input === undefined || (isJsonObject(input) && values.length === 0);
  return {
    label: server && `${server} · ${method ?? ''}`,
    target: values.map(asText).find(Boolean),
    parts: [
      isFlat || isEmpty ? fields(asObject(input)) : code(prettyJson(input), 'json', 'input'),
      anyOutput(output),
    ],
  };
}

function resultParts({ result }: ToolCall): (Part | undefined)[] {
  if (!result) return [];
  const { exitCode, rest } = exitCodeIn(result.text);
  return [
    // The usual refusal is advice to the model, and the row already says that the call was refused.
    result.isError && !rest.startsWith("The user doesn't want")
      ? { kind: 'terminal', role: 'error', text: rest, exitCode }
      : undefined,
    plain(
      result.previewOnly
        ? 'Only this preview remains. The file that held the whole output is gone.'
        : undefined,
    ),
    ...result.media.map((media): Part => ({ kind: 'media', role: 'output', media })),
  ];
}

function describeCall(call: ToolCall, cwd: string | undefined, memory: ThreadMemory): CallView {
  const { name, input, result, outcome } = call;
  const succeeded = outcome === 'success';
  const relative = (path: string): string => projectRelative(path, cwd);
  const output = result && !result.isError ? result.text : '';
  const context = {
    name,
    input,
    output,
    detail: asObject(result?.detail),
    succeeded,
    relative,
    memory,
  };
  const known = describeKnown(context);
  const {
    label = name,
    target = '',
    path,
    note,
    parts,
    files = [],
    commits = [],
    run,
    prominent = false,
  } = known ?? describeAny(context);
  return {
    label,
    target: oneLine(path === undefined ? target : relative(path), 240),
    targetIsPath: path !== undefined,
    note: succeeded ? note : undefined,
    errorLine:
      result?.isError && outcome !== 'refused'
        ? errorLine(result.text, /^(?:Bash|PowerShell)$/.test(name))
        : undefined,
    parts: [...parts, ...resultParts(call)].filter((part) => typeof part === 'object'),
    files: succeeded ? files.map((file) => ({ ...file, path: relative(file.path) })) : [],
    commits,
    run: succeeded ? run : undefined,
    prominent,
    generic: !known && !MCP_NAME.test(name),
  };
}

function kept(view: CallView, shelf: Shelf | undefined): CallView {
  // A string that was cut from a longer one keeps all of that in memory, unless it is copied.
  return shelf
    ? shelved(shelf, { ...structuredClone({ ...view, parts: [] }), parts: view.parts })
    : view;
}

/** Describes every call. They are taken in order, because a to-do list shows what changed since the last one. */
export function* describeCalls(session: Session): Steps<CallViews> {
  const views = new Map<ToolCall, CallView>();
  for (const thread of session.threads) {
    const memory: ThreadMemory = { todos: [], tasks: new Map() };
    for (const call of threadItems(thread).filter(isCall)) {
      views.set(call, kept(describeCall(call, session.cwd, memory), shelfOf(call)));
      yield;
    }
  }
  return (call) =>
    views.get(call) ?? describeCall(call, session.cwd, { todos: [], tasks: new Map() });
}
