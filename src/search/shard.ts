import { posix } from 'node:path';
import { LengthBatches, sumOf } from '../base/collections.ts';
import { dataScript, jsonScript } from '../base/data-script.ts';
import { engineScript } from './engine-script.ts';
import type { Group } from './groups.ts';
import { recordsFile, SEARCH_ENGINE, SEARCH_FOLDER, SEARCH_WASM } from './index-format.ts';
import { runPagefind } from './pagefind.ts';

/** No language at all, so that words are neither stemmed nor segmented. */
const LANGUAGE = 'zz';
/** Records, and Pagefind's copy of their words, are kept in files of about this length: few, and each quick to load. */
const FILE_LENGTH = 60_000;

function siteFile(shard: string, path: string, content: Uint8Array): [string, string][] {
  const encoded = (): string => dataScript(Buffer.from(content).toString('base64'));
  if (path === 'pagefind.js')
    return [[SEARCH_ENGINE, engineScript(Buffer.from(content).toString())]];
  if (path === SEARCH_WASM) return [[`${SEARCH_FOLDER}/${path}.js`, encoded()]];
  const name = posix.basename(path.replaceAll('\\', '/'));
  return /\.pf_\w+$|^pagefind-entry\.json$/.test(name)
    ? [[`${SEARCH_FOLDER}/${shard}/${name}.js`, encoded()]]
    : [];
}

/**
 * Indexes some records, and gives the shard's files as scripts, with the two that all shards share. Pagefind gets only
 * the words: it would spend a third of its time on compressing the records.
 */
export async function buildShard(
  id: string,
  groups: readonly Group[],
): Promise<[string, string][]> {
  const maxFragments = Math.ceil(sumOf(groups, ({ words }) => words.length + 1) / FILE_LENGTH);
  const stored = new LengthBatches<string>(FILE_LENGTH);
  const files = await runPagefind(
    { forceLanguage: LANGUAGE, includeCharacters: '', maxFragments },
    groups.map(({ packed, words, facets }) => ({
      url: stored.add(packed, packed.length).join('/'),
      content: words,
      language: LANGUAGE,
      filters: facets,
    })),
  );
  return [
    ...files.flatMap(({ path, content }) => siteFile(id, path, content)),
    ...stored.batches.map((own, file): [string, string] => [
      recordsFile(id, file),
      jsonScript(`[${own.join()}]`),
    ]),
  ];
}
