import { stripAnsi } from '../../base/ansi.ts';
import { oneLine } from '../../base/text.ts';
import type { Cause } from '../../model/call-view.ts';
import type { Part } from '../../model/parts.ts';
import type { ToolCall } from '../../model/session.ts';
import type { ErrorText, Toolkit } from './toolkit.ts';

export interface ErrorView {
  cause: Cause;
  /** The line that best says what went wrong. A refusal has none. */
  line?: string;
  part?: Part;
}

/** In the order in which they are tried, each with the wording that any program may use for it. */
const CAUSES: { cause: Cause; wording?: RegExp }[] = [
  { cause: 'stale' },
  { cause: 'no-match' },
  { cause: 'permission', wording: /permission.{0,40}denied|EACCES|EPERM|not permitted/i },
  { cause: 'blocked', wording: /was blocked|^Pre-commit validation failed/i },
  { cause: 'invalid-input', wording: /Validation Error|EISDIR/ },
  { cause: 'too-large', wording: /exceeds maximum|too large/i },
  { cause: 'timeout', wording: /timed out|ETIMEDOUT|timeout of \d/i },
  { cause: 'not-found', wording: /does not exist|no such file|not found|ENOENT|is not running/i },
  {
    cause: 'network',
    wording: /status code \d{3}|ECONN|ENOTFOUND|Could not resolve host|socket hang up|fetch failed/,
  },
];

const ERROR_WORDS =
  /\b\w*(?:error|exception)\b|\b(?:fatal|panic|fail(?:ed|ure)?|cannot|denied|not found|no such|undefined)\b/i;
/** Such as pytest's "===== FAILURES =====". */
const HEADING = /^[=_-]{5}/;
const PROGRESS = /(?:\.\.\.|…)$/;
const SEARCHED_LINES = 400;
const OPENING_LENGTH = 300;

function bestLine({ message, exitCode }: ErrorText, fromShell: boolean): string {
  const lines = message
    .split('\n', SEARCHED_LINES)
    .map((line) => stripAnsi(line.slice(0, 1000)))
    .filter((line) => line.trim());
  const [first] = lines;
  if (first === undefined) return exitCode === undefined ? 'No message' : `Exit code ${exitCode}`;

  // A command's first line is often only a banner.
  const namesError = (line: string): boolean => ERROR_WORDS.test(line) && !HEADING.test(line);
  const telling = fromShell ? lines.find(namesError) : undefined;
  const afterProgress = PROGRESS.test(first.trimEnd()) ? lines.at(-1) : undefined;
  return oneLine(telling ?? afterProgress ?? first, 200);
}

function causeIn(texts: readonly string[], { errorWording = {} }: Toolkit): Cause | undefined {
  const found = CAUSES.find(({ cause, wording }) =>
    texts.some((text) => wording?.test(text) || errorWording[cause]?.test(text)),
  );
  return found?.cause;
}

/** Undefined when the call's result is no error. */
export function describeError(call: ToolCall, toolkit: Toolkit): ErrorView | undefined {
  const { result, outcome, category } = call;
  if (!result?.isError) return undefined;
  const error = toolkit.readError?.(result.text) ?? { message: result.text };
  const part: Part | undefined = error.isBoilerplate
    ? undefined
    : { kind: 'terminal', role: 'error', text: error.message, exitCode: error.exitCode };
  if (outcome === 'refused') return { cause: outcome, part };

  const fromShell = category === 'shell';
  const line = bestLine(error, fromShell);
  if (outcome === 'interrupted') return { cause: outcome, line, part };

  // A command that ran may print anything on its way to failing, so only its best line counts.
  const hasRun = fromShell && error.exitCode !== undefined;
  const texts = hasRun ? [line] : [result.text.slice(0, OPENING_LENGTH), line];
  // Some versions record no exit code, but a command is an error only when it has one.
  const cause = causeIn(texts, toolkit) ?? (fromShell ? 'exit-code' : 'other');
  return { cause, line, part };
}
