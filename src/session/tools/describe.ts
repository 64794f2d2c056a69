import { asObject, asText, isJsonObject, prettyJson, tryParseJson } from '../../base/json.ts';
import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import { oneLine } from '../../base/text.ts';
import type { CallView } from '../../model/call-view.ts';
import type { Part } from '../../model/parts.ts';
import {
  type CallResult,
  isCall,
  type Thread,
  threadItems,
  type ToolCall,
} from '../../model/session.ts';
import { spilled, spillFileOf } from '../spill.ts';
import type { CallContext, Description, ThreadMemory } from './define.ts';
import { describeError } from './errors.ts';
import { anyOutput, code, fields, plain } from './parts.ts';
import { type McpTool, type Toolkit, toolsNamed } from './toolkit.ts';

/** Gives the view of any call of one session. */
export type CallViews = (call: ToolCall) => CallView;

/** What describing a session's calls takes. */
export interface CallSetting {
  toolkit: Toolkit;
  /** Gives a path as a reader wants it: from the root of the session's project. */
  relative: (path: string, call: ToolCall) => string;
}

const PREVIEW_NOTE = 'Only this preview remains. The file that held the whole output is gone.';

function parsedIfJson(value: unknown): unknown {
  const mayBeJson = typeof value === 'string' && /^[[{]/.test(value);
  return mayBeJson ? (tryParseJson(value) ?? value) : value;
}

/** Models sometimes send a list or an object as a string of JSON. */
function withParsedStrings(input: unknown): unknown {
  const outer = parsedIfJson(input);
  if (!isJsonObject(outer)) return outer;
  const parsedFields = Object.entries(outer).map(([key, value]) => [key, parsedIfJson(value)]);
  return Object.fromEntries(parsedFields);
}

function describeKnown(context: CallContext<unknown>, toolkit: Toolkit): Description | undefined {
  for (const tool of toolsNamed(toolkit, context.name)) {
    const description =
      tool.describe(context) ??
      tool.describe({ ...context, input: withParsedStrings(context.input) });
    if (description) return description;
  }
  return undefined;
}

/** For a tool that has no definition, or whose input does not fit it. */
function describeUnknown({ input, output }: CallContext<unknown>, mcp?: McpTool): Description {
  const values = Object.values(asObject(input));
  const isFlat = mcp !== undefined && values.every((value) => typeof value !== 'object');
  const isEmpty = input === undefined || (isJsonObject(input) && values.length === 0);
  const shownInput =
    isFlat || isEmpty ? fields(asObject(input)) : code(prettyJson(input), 'json', 'input');
  return {
    label: mcp && `${mcp.server} · ${mcp.method}`,
    target: values.map(asText).find(Boolean),
    parts: [shownInput, anyOutput(output)],
  };
}

/** For what needs no folder and no earlier call. */
function describeAlone(call: ToolCall, toolkit: Toolkit): CallView {
  return describeCall(call, { toolkit, relative: (path) => path }, emptyMemory());
}

/** The files that a call changed, or tried to. */
export function pathsChangedBy(call: ToolCall, toolkit: Toolkit): string[] {
  return describeAlone({ ...call, outcome: 'success' }, toolkit).files.map(({ path }) => path);
}

/** What must still be said of a call once its output is shortened, such as "403 lines". */
export function wholeOutputFacts(call: ToolCall, toolkit: Toolkit): CallResult['whole'] {
  const { note, files, commits } = describeAlone(call, toolkit);
  return { note, lines: files[0]?.lines, commits };
}

function fullOutcome({ outcome, result }: ToolCall, toolkit: Toolkit): CallView['outcome'] {
  if (outcome !== 'success' || !result) return outcome;
  if (result.previewOnly) return 'truncated';
  return toolkit.shortfallOf?.(result) ?? outcome;
}

/** An error goes above what was tried, such as a diff, but below the command that printed it. */
function withError(parts: readonly Part[], error: Part | undefined): Part[] {
  if (!error) return [...parts];
  const lastCommand = parts.findLastIndex(({ role }) => role === 'command');
  const tried = parts.findIndex(({ role }, index) => role === 'input' && index > lastCommand);
  return parts.toSpliced(tried < 0 ? parts.length : tried, 0, error);
}

/** A diff names its file, so that it can be copied as a patch. */
function withFile(part: Part, file: string | undefined): Part {
  return part.kind === 'diff' && part.file === undefined ? { ...part, file } : part;
}

function describeCall(call: ToolCall, setting: CallSetting, memory: ThreadMemory): CallView {
  const { name, input, result } = call;
  const { toolkit } = setting;
  const relative = (path: string): string => setting.relative(path, call);
  // What a call asked for is all that is known of one whose result its agent does not record.
  const succeeded = call.outcome === 'success' || call.outcome === 'unrecorded';
  const output = result && !result.isError ? result.text : '';
  const detail = asObject(result?.detail);
  const errorText = result?.isError ? result.text : undefined;
  const context = { name, input, output, errorText, detail, succeeded, relative, memory };

  const mcp = toolkit.mcpToolOf?.(name);
  const known = describeKnown(context, toolkit);
  const description = known ?? describeUnknown(context, mcp);
  const { path, target = '' } = description;
  const lines = result?.whole?.lines;
  const files = (description.files ?? []).map((file) => (lines ? { ...file, lines } : file));
  const revisions = succeeded ? (description.revisions ?? []) : [];
  const error = describeError(call, toolkit);
  const commits = result?.whole?.commits ?? description.commits ?? [];
  const hasCommitted = succeeded || description.failedAfterCommits === true;
  const shownPath = path === undefined ? undefined : relative(path);
  const ownParts = description.parts
    .filter((part) => typeof part === 'object')
    .map((part) => withFile(part, shownPath));
  const parts = [
    ...withError(ownParts, error?.part),
    result?.previewOnly && plain(PREVIEW_NOTE),
    ...(result?.media ?? []).map((media): Part => ({ kind: 'media', role: 'output', media })),
  ];
  return {
    label: description.label ?? name,
    target: oneLine(shownPath ?? target, 240),
    targetIsPath: path !== undefined,
    note: succeeded ? (result?.whole?.note ?? description.note) : undefined,
    outcome: fullOutcome(call, toolkit),
    cause: error?.cause,
    errorLine: error?.line,
    parts: parts.filter((part) => typeof part === 'object'),
    files: succeeded ? files.map((file) => ({ ...file, path: relative(file.path) })) : [],
    recordedPaths: succeeded ? files.map((file) => file.path) : [],
    commits: commits.filter(({ hash }) => hasCommitted || hash !== ''),
    revisions: revisions.map((revision) => ({ ...revision, path: relative(revision.path) })),
    // A run's row says that its calls are done.
    run: succeeded && result ? description.run : undefined,
    prominent: description.prominent ?? false,
    generic: !known && !mcp,
  };
}

function spilledView(view: CallView, spillFile: SpillFile | undefined): CallView {
  if (!spillFile) return view;
  // A string that was cut from a longer one keeps all of that in memory, unless it is copied.
  const copy = structuredClone({ ...view, parts: [], revisions: [] });
  return spilled(spillFile, { ...copy, parts: view.parts, revisions: view.revisions });
}

function emptyMemory(): ThreadMemory {
  return { todos: [], tasks: new Map() };
}

/** Describes every call, in order, because a to-do list shows what changed since the last one. */
export function* describeCalls(threads: readonly Thread[], setting: CallSetting): Steps<CallViews> {
  const views = new Map<ToolCall, CallView>();
  for (const thread of threads) {
    const memory = emptyMemory();
    for (const call of threadItems(thread).filter(isCall)) {
      views.set(call, spilledView(describeCall(call, setting, memory), spillFileOf(call)));
      yield;
    }
  }
  return (call) => views.get(call) ?? describeCall(call, setting, emptyMemory());
}
