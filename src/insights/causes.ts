import { asObject } from '../base/json.ts';
import type { Outcome, ToolCall } from '../model/session.ts';
import type { Cause } from './cause-names.ts';

const MESSAGES: [Cause, RegExp][] = [
  ['stale', /has not been read yet|modified since read|unexpectedly modified/],
  ['no-match', /String to replace not found|Found \d+ matches of the string/],
  [
    'permission',
    /permission.{0,40}denied|requested permissions|requires? approval|EACCES|EPERM|not permitted/i,
  ],
  ['blocked', /^Blocked:|was blocked|hook (?:error|blocked)|^Pre-commit validation failed/i],
  ['invalid-input', /InputValidationError|Validation Error|No changes to make|EISDIR/],
  ['too-large', /exceeds maximum|too large/i],
  ['timeout', /timed out|ETIMEDOUT|timeout of \d/i],
  [
    'not-found',
    /does not exist|no such (?:file|tool)|not found|ENOENT|^Unknown skill|No task found|is not running/i,
  ],
  [
    'network',
    /status code \d{3}|ECONN|ENOTFOUND|Could not resolve host|socket hang up|fetch failed/,
  ],
];

/** `telling` is the line that best says what went wrong. A command may print anything else on its way to failing. */
export function causeOf({ name, outcome, result }: ToolCall, telling: string): Cause {
  if (outcome === 'refused' || outcome === 'interrupted') return outcome;
  const fromShell = name === 'Bash' || name === 'PowerShell';
  const opening = result?.text.slice(0, 300) ?? '';
  const texts = fromShell && opening.startsWith('Exit code') ? [telling] : [opening, telling];
  const [cause] = MESSAGES.find(([, pattern]) => texts.some((text) => pattern.test(text))) ?? [];
  // Version 1.0 did not record the code, but a command is an error only when it has one.
  return cause ?? (fromShell ? 'exit-code' : 'other');
}

export type FullOutcome = Outcome | 'partial' | 'truncated';

/** Tells apart the successes that gave less than was asked for. */
export function fullOutcome({ outcome, result }: ToolCall): FullOutcome {
  if (outcome !== 'success' || !result) return outcome;
  const { truncated, staged, retrieval_status: retrieval = 'success' } = asObject(result.detail);
  const wasCut = /\[\d+ (?:lines|characters) truncated\]|\(Results are truncated/.test(result.text);
  if (result.previewOnly || truncated === true || wasCut) return 'truncated';
  return staged === true || retrieval !== 'success' ? 'partial' : 'success';
}
