import { createReadStream, createWriteStream, lstatSync } from 'node:fs';
import { link, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { agentByPath } from '../agents/choose.ts';
import { promptReader } from '../agents/history.ts';
import { streamBytes } from '../agents/shared/stored.ts';
import { compareText, groupBy } from '../base/collections.ts';
import { errorCode } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { asObject, tryParseJson } from '../base/json.ts';
import { readLines } from '../base/lines.ts';
import { type Input, type InputFile, isTranscript, type PromptTest } from '../model/input.ts';
import { type Content, digestOf } from './store/blobs.ts';
import { filesToGiveBack, versionToGiveBack } from './versions.ts';

/** A file to write, and what goes in it. */
export interface Target {
  path: string;
  file: InputFile;
  content: () => Content;
  /** What the user must do before the agent can use it. */
  advice?: string;
}

/** Every line of every version of a history of prompts, once, and in the order of time. */
async function* wholeHistory(file: InputFile, isRemoved: PromptTest): AsyncGenerator<Buffer> {
  const promptOf = promptReader(file);
  const times = new Map<string, string | undefined>();
  for (const bytes of file.generations) {
    for await (const lines of readLines(streamBytes(bytes))) {
      for (const { text } of lines.filter((line) => line.text !== '')) {
        const prompt = promptOf(asObject(tryParseJson(text)));
        if (!isRemoved(prompt)) times.set(text, prompt.timestamp);
      }
    }
  }
  const inOrder = [...times].sort((a, b) => compareText(a[1], b[1]));
  yield Buffer.from(inOrder.map(([text]) => `${text}\n`).join(''));
}

interface Restoring {
  folder: string;
  allVersions: boolean;
  removedPromptTest: Input['removedPromptTest'];
}

async function targetsOfFile(file: InputFile, restoring: Restoring): Promise<Target[]> {
  const path = join(restoring.folder, file.relativePath);
  if (file.role === 'history') {
    const isRemoved = restoring.removedPromptTest?.(file) ?? (() => false);
    return [{ path, file, content: () => wholeHistory(file, isRemoved) }];
  }
  const given = await versionToGiveBack(file);
  return file.generations.flatMap((bytes, index) => {
    if (bytes !== given && !restoring.allVersions) return [];
    // With a suffix, no agent takes another version for a session.
    const suffix = bytes === given ? '' : `.version-${index + 1}`;
    return { path: path + suffix, file, content: () => streamBytes(bytes) };
  });
}

/** Whether a file is given back in another form than that in which it is archived. */
export function isConverted(file: InputFile): boolean {
  return isTranscript(file) && agentByPath(file).restoring !== undefined;
}

function convertedTargets(files: readonly InputFile[], folder: string): Target[] {
  const byPath = groupBy(files, (file) => agentByPath(file).restoring?.pathOf(file) ?? '');
  return [...byPath].flatMap(([relativePath, own]) => {
    const [file] = own;
    const restoring = file && agentByPath(file).restoring;
    if (!restoring) return [];
    const content = async function* (): AsyncGenerator<Buffer> {
      yield await restoring.contentOf(own);
    };
    return { path: join(folder, relativePath), file, content, advice: restoring.advice };
  });
}

/** Where some files go in a folder that is laid out as their agent's home. */
export async function targetsOf(
  files: readonly InputFile[],
  restoring: Restoring,
): Promise<Target[]> {
  const targets = convertedTargets(files.filter(isConverted), restoring.folder);
  const asArchived = files.filter((file) => restoring.allVersions || !isConverted(file));
  for (const file of filesToGiveBack(asArchived)) {
    targets.push(...(await targetsOfFile(file, restoring)));
  }
  return targets;
}

/** What lies where a target would go. */
export async function occupantOf({ path, content }: Target): Promise<'nothing' | 'same' | 'other'> {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return 'nothing';
  if (!stats.isFile()) return 'other';
  const there = await digestOf(createReadStream(path));
  const ours = await digestOf(content());
  return there.sha256 === ours.sha256 ? 'same' : 'other';
}

/** The file appears whole or not at all, and never replaces another. */
export async function restoreFile({ path, content }: Target): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY.folder });
  try {
    await pipeline(content(), createWriteStream(partial, { mode: OWNER_ONLY.file }));
    // Unlike renaming, linking fails if the file has appeared meanwhile. Not every file system has
    // links, though.
    await link(partial, path).catch((error: unknown) => {
      if (errorCode(error) === 'EEXIST') throw error;
      return rename(partial, path);
    });
  } finally {
    await rm(partial, { force: true });
  }
}
