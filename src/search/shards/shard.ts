import { posix } from 'node:path';
import type { IndexFile } from 'pagefind';
import { groupBy, LengthBatches } from '../../base/collections.ts';
import { dataScript } from '../../base/data-script.ts';
import { packPlaces } from '../packed-places.ts';
import { isSaid } from '../ranking/word-index.ts';
import { engineScript } from './engine-script.ts';
import {
  SEARCH_ENGINE,
  SEARCH_FOLDER,
  SEARCH_WASM,
  type ShardTable,
  type StoredText,
  tableFile,
  textsFile,
  type WordList,
  wordListFile,
} from './format.ts';
import type { Group, StemmedRecord } from './groups.ts';
import { runPagefind } from './pagefind.ts';

/** No language at all, so that words are neither stemmed nor segmented. */
const LANGUAGE = 'zz';
/** Texts are kept in files of about this length: few files, each of which is quick to load. */
const FILE_LENGTH = 48_000;
/** The files that hold a shard's index. Pagefind also gives others, for its own search box. */
const INDEX_FILE = /\.pf_(?:index|meta)$|^pagefind-entry\.json$/;

/** The path is from the site's root. */
export type ShardFile = [path: string, script: string];
/** Adds some files to a shard. */
export type WriteShard = (shard: string, files: Iterable<ShardFile>) => void;

function base64Script(content: Uint8Array): string {
  return dataScript(Buffer.from(content).toString('base64'));
}

/** One of Pagefind's files as a script, or undefined when the site has no use for it. */
function siteFile(shard: string, { path, content }: IndexFile): ShardFile | undefined {
  if (path === 'pagefind.js') return [SEARCH_ENGINE, engineScript(Buffer.from(content).toString())];
  if (path === SEARCH_WASM) return [`${SEARCH_FOLDER}/${path}.js`, base64Script(content)];
  const name = posix.basename(path.replaceAll('\\', '/'));
  if (!INDEX_FILE.test(name)) return undefined;
  return [`${SEARCH_FOLDER}/${shard}/${name}.js`, base64Script(content)];
}

/** The records that have one text. */
type Copies = [StemmedRecord, ...StemmedRecord[]];

/** What was said comes first. Most excerpts are from that, so they need few files. */
function distinctTexts(records: readonly StemmedRecord[]): Copies[] {
  const said = records.filter(({ place }) => isSaid(place));
  const work = records.filter(({ place }) => !isSaid(place));
  return [said, work].flatMap(
    (some) => [...groupBy(some, ({ text }) => text).values()] as Copies[],
  );
}

/** All of a shard's files but Pagefind's. */
function* ownFiles(
  id: string,
  texts: readonly Copies[],
  vocabulary: ReadonlySet<string>,
): Generator<ShardFile> {
  const stored = new LengthBatches<StoredText>(FILE_LENGTH);
  for (const copies of texts) {
    const [{ text, url }] = copies;
    stored.add([text, copies.map((copy) => copy.url)], text.length + url.length * copies.length);
  }
  const table: ShardTable = {
    places: packPlaces(texts.flat().map(({ place }) => place)),
    stemCounts: texts.map(([{ stemCount }]) => stemCount),
    placeCounts: texts.map(({ length }) => length),
    textCounts: stored.batches.map(({ length }) => length),
  };
  const wordList: WordList = { words: [...vocabulary].sort().join(' ') };
  yield [tableFile(id), dataScript(table)];
  yield [wordListFile(id), dataScript(wordList)];
  for (const [file, batch] of stored.batches.entries()) {
    yield [textsFile(id, file), dataScript(batch)];
  }
}

/** Pagefind's files for a shard, with the two that all shards share. */
async function indexFiles(id: string, content: string): Promise<ShardFile[]> {
  const page = { url: id, content, language: LANGUAGE };
  const output = await runPagefind({ forceLanguage: LANGUAGE }, [page]);
  return output.map((file) => siteFile(id, file)).filter((file) => file !== undefined);
}

/**
 * Writes a shard's texts at once, and its index when Pagefind has made it. It is no async function,
 * because that would keep the texts in memory until then.
 */
export function buildShard(
  id: string,
  { records, vocabulary }: Pick<Group, 'records' | 'vocabulary'>,
  write: WriteShard,
): Promise<void> {
  const texts = distinctTexts(records);
  write(id, ownFiles(id, texts, vocabulary));

  const stems = texts.map(([first]) => first.stems).filter(Boolean);
  // Pagefind refuses an empty page, and no search asks for this last word.
  const content = [...stems, 'zx'].join(' ');
  return indexFiles(id, content).then((files) => write(id, files));
}
