import { promptReader } from '../agents/history.ts';
import { projectPath } from '../agents/project-paths.ts';
import { readBytes } from '../agents/shared/stored.ts';
import { shortHash } from '../base/hash.ts';
import { asObject, tryParseJson } from '../base/json.ts';
import { epochMs } from '../base/time.ts';
import type { InputFile, StoredBytes } from '../model/input.ts';
import type { Forgetting } from './journal.ts';

export function projectKey(cwd: string): string {
  return shortHash(projectPath(cwd));
}

/** Tells whether a line of a history of prompts was forgotten. */
export function forgottenPrompts(
  forgettings: readonly Forgetting[],
): (prompt: { sessionId?: string; cwd?: string; timestamp?: string }) => boolean {
  const sessions = new Set(forgettings.flatMap((forgetting) => forgetting.sessions));
  const spans = forgettings.flatMap((forgetting) => forgetting.prompts);
  return ({ sessionId, cwd = '', timestamp }) => {
    if (sessionId && sessions.has(sessionId)) return true;
    const time = epochMs(timestamp);
    return spans.some(({ project, from, to }) => {
      if (time < from || time > to) return false;
      // A span that starts at zero covers every prompt up to its end. Any other is the time of one
      // session, and is only for prompts that do not name theirs.
      if (from !== 0 && sessionId) return false;
      return project === undefined || project === projectKey(cwd);
    });
  };
}

/** A prompt history without its forgotten lines. Every other byte is kept. */
export async function* rememberedHistory(
  file: Pick<InputFile, 'relativePath'>,
  stored: StoredBytes,
  forgettings: readonly Forgetting[],
): AsyncGenerator<Buffer> {
  const isForgotten = forgottenPrompts(forgettings);
  const promptOf = promptReader(file);
  const bytes = await readBytes(stored);
  // Latin-1 gives each byte a character of its own, so that no byte changes on the way through.
  const lines = bytes.toString('latin1').split(/(?<=\n)/);
  const kept = lines.filter((line) => {
    const record = tryParseJson(Buffer.from(line, 'latin1').toString());
    return !isForgotten(promptOf(asObject(record)));
  });
  yield Buffer.from(kept.join(''), 'latin1');
}
