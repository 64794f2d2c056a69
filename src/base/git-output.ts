import type { LoggedCommit } from './git.ts';

/** "1a2b3c4 (HEAD -> main) Its subject", perhaps after the lines of a graph. */
const ONE_LINE = /^[*| ]*([0-9a-f]{7,40}) (?:\((?:HEAD|tag: |origin\/)[^)\n]*\) )?(\S.*)$/gm;
/** The usual form: a hash, some headers, an empty line and the message. */
const IN_FULL = /^commit ([0-9a-f]{7,40}).*\n(?:\w+: .*\n)+\s*\n {4}(\S.*)$/gm;
/** What a format such as `%H%n%s` prints. */
const HASH_ABOVE = /^([0-9a-f]{7,40})\n+(\S.*)$/gm;

/** The commits that the output of `git log` or `git show` lists. */
export function commitsInLog(output: string): LoggedCommit[] {
  const text = output.replaceAll('\r\n', '\n');
  return [ONE_LINE, IN_FULL, HASH_ABOVE]
    .flatMap((form) => [...text.matchAll(form)])
    .map(([, hash = '', subject = '']) => ({ hash, subject: subject.trim() }));
}
