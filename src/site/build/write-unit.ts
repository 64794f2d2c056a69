import { setImmediate as yieldToLoop } from 'node:timers/promises';
import type { UnitRecord } from './manifest.ts';
import { nothingWritten, type SiteFolder, type Written } from './site-folder.ts';
import { type Content, type Making, type UnitPart, unitParts } from './unit-files.ts';

export interface StaleUnit {
  key: string;
  content: Content;
  /** Its record from the last build, if the parts in that may stay. */
  before?: UnitRecord;
}

export interface WrittenUnit extends Written {
  key: string;
  parts: UnitRecord['parts'];
}

/** If the files that the last build left for a part can stay, counts them and gives their paths. */
function keepPart(
  { identity }: UnitPart,
  before: UnitRecord | undefined,
  folder: SiteFolder,
  tally: Written,
): string[] | undefined {
  if (!identity || !before) return undefined;
  const held = before.parts?.[identity.name];
  if (held?.fingerprint !== identity.fingerprint) return undefined;
  if (!held.paths.every((path) => folder.has(path))) return undefined;
  for (const path of held.paths) tally.files[path] = before.files[path] ?? 0;
  return held.paths;
}

/** Makes a part's files, and gives their paths. */
async function writePart(part: UnitPart, folder: SiteFolder, tally: Written): Promise<string[]> {
  const paths: string[] = [];
  for await (const [path, content] of part.files()) {
    folder.write(path, content, tally);
    paths.push(path);
    // This lets the main thread hand work to the workers and the indexer, and notice Ctrl+C.
    await yieldToLoop();
  }
  return paths;
}

/** Writes the parts of a unit that differ from what the last build left in the folder. */
export async function writeUnit(
  making: Making,
  folder: SiteFolder,
  { key, content, before }: StaleUnit,
): Promise<WrittenUnit> {
  const tally = nothingWritten();
  let parts: UnitRecord['parts'];
  for (const part of unitParts(making, content)) {
    const kept = keepPart(part, before, folder, tally);
    const paths = kept ?? (await writePart(part, folder, tally));
    if (!part.identity) continue;
    parts ??= {};
    parts[part.identity.name] = { fingerprint: part.identity.fingerprint, paths };
  }
  return { key, parts, ...tally };
}
