import { stripAnsi } from '../../base/ansi.ts';
import { oneLine } from '../../base/text.ts';

const EXIT_CODE = /^(?:Error: )?Exit code (\d+)\n?/;
const TELLING =
  /\b\w*(?:error|exception)\b|\b(?:fatal|panic|fail(?:ed|ure)?|cannot|denied|not found|no such|undefined)\b/i;
const SUMMARY_LINES = 400;

export function exitCodeIn(text: string): { exitCode?: number; rest: string } {
  const [prefix = '', code] = EXIT_CODE.exec(text) ?? [];
  return {
    exitCode: code === undefined ? undefined : Number(code),
    rest: text.slice(prefix.length),
  };
}

/** The line of a failure that best says what went wrong. A command's first line is often only a banner. */
export function errorLine(text: string, fromShell: boolean): string {
  const { exitCode, rest } = exitCodeIn(text);
  const lines = rest
    .split('\n', SUMMARY_LINES)
    .map((line) => stripAnsi(line.slice(0, 1000)))
    .filter((line) => line.trim());
  const telling = fromShell
    ? lines.find((line) => TELLING.test(line) && !/^[=_-]{5}/.test(line))
    : undefined;
  const isProgress = /(?:\.\.\.|…)$/.test(lines[0]?.trimEnd() ?? '');
  return oneLine(
    telling ??
      lines.at(isProgress ? -1 : 0) ??
      (exitCode === undefined ? 'No message' : `Exit code ${exitCode}`),
    200,
  );
}
