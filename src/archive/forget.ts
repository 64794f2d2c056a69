import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { agentByPath } from '../agents/choose.ts';
import { shortHash } from '../base/hash.ts';
import { isWithin } from '../base/safe-path.ts';
import { epochMs, MINUTE_MS } from '../base/time.ts';
import { dataPaths } from '../config/locations.ts';
import { Archive } from './archive.ts';
import { digestOf, writeBlob } from './blobs.ts';
import { projectKey, rememberedHistory } from './forgotten-prompts.ts';
import type { Forgetting, Generation, HeldFile } from './journal.ts';

export interface ForgetRequest {
  sessions: { id: string; cwd?: string; started?: string; ended?: string; linkedFiles: string[] }[];
  /** Also forgets the prompt history up to a time, of one project or of all. */
  history?: { project?: string; until: number; wholly?: boolean };
}

/** The configuration and memory that go with a project that is forgotten as a whole. */
function projectFiles(archive: Archive, { sessions, history }: ForgetRequest): HeldFile[] {
  const { project, wholly } = history ?? {};
  if (project === undefined || !wholly) return [];
  const ids = new Set(sessions.map(({ id }) => id));
  const held = [...archive.files.values()];
  const transcripts = held.filter(
    ({ role, sessionId = '' }) => role === 'transcript' && ids.has(sessionId),
  );
  const liesWithTranscripts = (file: HeldFile): boolean => {
    const folder = agentByPath(file).config?.describe(file.relativePath).transcriptFolder;
    return transcripts.some(
      ({ path, relativePath }) =>
        posix.dirname(relativePath) === folder && isWithin(dirname(path), file.path),
    );
  };
  return held.filter(
    (file) => file.role === 'config' && (file.cwd === project || liesWithTranscripts(file)),
  );
}

function toForgetting({ sessions, history }: ForgetRequest): Forgetting {
  // Older lines of the prompt history name no session, so they are known by their project and time.
  const spans = sessions.flatMap(({ cwd, started, ended }) =>
    cwd && started
      ? { project: projectKey(cwd), from: epochMs(started) - MINUTE_MS, to: epochMs(ended) }
      : [],
  );
  const whole = history
    ? [{ project: history.project && projectKey(history.project), from: 0, to: history.until }]
    : [];
  return {
    type: 'forget',
    sessions: sessions.map(({ id }) => id),
    files: sessions.flatMap(({ linkedFiles }) => linkedFiles.map((path) => shortHash(path))),
    prompts: [...spans, ...whole],
  };
}

async function withoutForgottenPrompts(archive: Archive, held: HeldFile): Promise<HeldFile> {
  const generations: Generation[] = [];
  for (const generation of held.generations) {
    const content = (): AsyncIterable<Buffer> =>
      rememberedHistory(held, archive.bytesOf(generation), archive.forgettings);
    const same =
      !archive.isIntact(generation) || (await digestOf(content())).sha256 === generation.sha256;
    generations.push(
      same
        ? generation
        : { ...generation, ...(await writeBlob(archive.root, held.path, content())) },
    );
  }
  return { ...held, generations };
}

/** Deletes every blob in a file's folder but those named, including any that a crash left behind. */
function sweep(archive: Archive, held: HeldFile, kept: readonly Generation[]): void {
  const folder = dirname(join(archive.root, held.generations[0]?.blob ?? ''));
  if (dirname(dirname(folder)) !== join(archive.root, 'files')) return;
  if (kept.length === 0) rmSync(folder, { recursive: true, force: true });
  else {
    const stale = readdirSync(folder).filter(
      (name) => !kept.some(({ blob }) => blob.endsWith(`/${name}`)),
    );
    for (const name of stale) rmSync(join(folder, name));
  }
}

/** Carries out every forgetting in the journal. After a crash, running it again completes the work. */
async function purge(archive: Archive, dataDir: string): Promise<void> {
  rmSync(dataPaths(dataDir).cache, { recursive: true, force: true, maxRetries: 3 });
  const files = [...archive.files.values()];
  for (const held of files.filter(({ role }) => role === 'history')) {
    const cleaned = await withoutForgottenPrompts(archive, held);
    archive.commit(cleaned);
    await archive.finishWriting();
    sweep(archive, held, cleaned.generations);
  }
  for (const held of files.filter((file) => archive.isForgotten(file))) {
    sweep(archive, held, []);
    archive.files.delete(held.path);
  }
  await archive.rewrite();
}

/** Removes sessions from the archive and the cache for good. The caller holds the lock. */
export async function forget(dataDir: string, request: ForgetRequest): Promise<void> {
  const archive = new Archive(dataPaths(dataDir).archive);
  await archive.prepareToWrite();
  const forgetting = toForgetting(request);
  archive.commit({
    ...forgetting,
    files: [
      ...forgetting.files,
      ...projectFiles(archive, request).map(({ path }) => shortHash(path)),
    ],
  });
  await purge(archive, dataDir);
}

/** Completes a `forget` that was interrupted. The caller holds the lock. */
export async function finishForgetting(archive: Archive, dataDir: string): Promise<void> {
  if ([...archive.files.values()].some((held) => archive.isForgotten(held)))
    await purge(archive, dataDir);
}
