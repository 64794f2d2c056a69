import { promptReader } from '../../agents/history.ts';
import { beforeWorktree } from '../../agents/project-paths.ts';
import { ensure, groupBy } from '../../base/collections.ts';
import { decodeText } from '../../base/decode.ts';
import { shortHash } from '../../base/hash.ts';
import { asObject, tryParseJson } from '../../base/json.ts';
import { spanTest } from '../../base/spans.ts';
import { epochMs } from '../../base/time.ts';
import type { HistoryPrompt, InputFile, PromptTest } from '../../model/input.ts';
import type { Archive } from './archive.ts';
import type { Content } from './blobs.ts';
import type { Forgetting } from './records.ts';

// A history of prompts is one file for all sessions. Its source keeps the prompts that were
// forgotten or have expired, so they are taken out each time that it is captured.

type History = Pick<InputFile, 'path' | 'relativePath' | 'role'>;

/** Names one prompt without giving it away. Archives hold these, so the recipe must not change. */
export function promptKey({ timestamp, cwd, sessionId, text }: HistoryPrompt): string {
  const [firstLine = ''] = text.split('\n', 1);
  return shortHash(timestamp ?? '', cwd ?? '', sessionId ?? '', firstLine);
}

/** Format 1 forgot prompts by their time, in one project or in all. */
function inSpans(spans: Forgetting['prompts']): PromptTest {
  if (spans.length === 0) return () => false;
  const byProject = groupBy(spans, ({ project }) => project);
  const tests = new Map<string, ReturnType<typeof spanTest>>();
  return ({ sessionId, cwd = '', timestamp }) => {
    const namesSession = Boolean(sessionId);
    const covers = ensure(tests, `${String(namesSession)} ${cwd}`, () => {
      const own = byProject.get(shortHash(beforeWorktree(cwd))) ?? [];
      const all = [...own, ...(byProject.get(undefined) ?? [])];
      // A span that starts at zero covers every prompt up to its end. Any other is the time of one
      // session, and is only for prompts that do not name theirs.
      return spanTest(all.filter(({ from }) => from === 0 || !namesSession));
    });
    return covers(epochMs(timestamp));
  };
}

/** Tells whether a prompt of one history was forgotten, or has expired. */
export function removedPromptTest({ forgettings, expiry }: Archive, path: string): PromptTest {
  const sessions = new Set(forgettings.flatMap((forgetting) => forgetting.sessions));
  const keys = new Set(forgettings.flatMap(({ promptKeys = [] }) => promptKeys));
  const isInSpan = inSpans(forgettings.flatMap(({ prompts }) => prompts));
  const expired = expiry.histories.find((history) => history.path === path);
  const spared = new Set(expired?.spared);

  return (prompt) => {
    const { sessionId = '', timestamp } = prompt;
    if (sessions.has(sessionId) || isInSpan(prompt)) return true;
    const isOld = expired && timestamp !== undefined && epochMs(timestamp) < expired.before;
    if (isOld && !spared.has(sessionId)) return true;
    return keys.size > 0 && keys.has(promptKey(prompt));
  };
}

/** Changes whenever other prompts have to be kept out of a history. Undefined when none have. */
export function filterOf({ forgettings, expiry }: Archive, file: History): string | undefined {
  if (file.role !== 'history') return undefined;
  const expired = expiry.histories.find(({ path }) => path === file.path);
  if (forgettings.length === 0 && !expired) return undefined;
  return shortHash(JSON.stringify([forgettings.length, expired]));
}

/** A file's content as the archive may hold it: a history loses the lines of removed prompts. */
export async function* withoutRemovedPrompts(
  archive: Archive,
  file: History,
  content: Content,
): AsyncGenerator<Buffer> {
  if (filterOf(archive, file) === undefined) {
    yield* content;
    return;
  }
  const chunks: Buffer[] = [];
  for await (const chunk of content) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);

  const isRemoved = removedPromptTest(archive, file.path);
  const promptOf = promptReader(file);
  const lines = decodeText(bytes).split(/(?<=\n)/);
  const kept = lines.filter((line) => {
    const record = tryParseJson(line);
    // A line that is still being written might turn out to be a removed prompt.
    if (record === undefined) return line.endsWith('\n');
    return !isRemoved(promptOf(asObject(record)));
  });
  yield kept.length === lines.length ? bytes : Buffer.from(kept.join(''));
}
