import { posix } from 'node:path';
import type { IndexFile } from 'pagefind';
import { LengthBatches, sumOf } from '../base/collections.ts';
import { dataScript, jsonScript } from '../base/data-script.ts';
import { engineScript } from './engine-script.ts';
import type { Group } from './groups.ts';
import { recordsFile, SEARCH_ENGINE, SEARCH_FOLDER, SEARCH_WASM } from './index-format.ts';
import { runPagefind } from './pagefind.ts';

/** No language at all, so that words are neither stemmed nor segmented. */
const LANGUAGE = 'zz';
/**
 * Records, and Pagefind's copy of their words, are kept in files of about this length. That makes
 * for few files, each of which is quick to load.
 */
const FILE_LENGTH = 60_000;
/** The files that hold a shard's index. Pagefind also gives others, for its own search box. */
const INDEX_FILE = /\.pf_\w+$|^pagefind-entry\.json$/;

/** The path is from the site's root. */
export type ShardFile = [path: string, script: string];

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

/**
 * Indexes some records, and gives the shard's files, with the two that all shards share. Pagefind
 * gets only the words, since it would spend a third of its time on compressing the records.
 */
export async function buildShard(id: string, groups: readonly Group[]): Promise<ShardFile[]> {
  const stored = new LengthBatches<string>(FILE_LENGTH);
  const pages = groups.map(({ packed, words, facets }) => {
    const [file, position] = stored.add(packed, packed.length);
    return { url: `${file}/${position}`, content: words, language: LANGUAGE, filters: facets };
  });

  const wordsLength = sumOf(groups, ({ words }) => words.length + 1);
  const maxFragments = Math.ceil(wordsLength / FILE_LENGTH);
  const config = { forceLanguage: LANGUAGE, includeCharacters: '', maxFragments };
  const output = await runPagefind(config, pages);

  const indexFiles = output.map((file) => siteFile(id, file)).filter((file) => file !== undefined);
  const recordFiles = stored.batches.map((batch, file): ShardFile => {
    const json = `[${batch.join(',')}]`;
    return [recordsFile(id, file), jsonScript(json)];
  });
  return [...indexFiles, ...recordFiles];
}
