import { posix } from 'node:path';
import { importModule } from '../launcher.ts';
import { LengthBatches, sumOf } from '../model/collections.ts';
import { dataScript, jsonScript } from '../model/data-script.ts';
import { ExitCode, UserError } from '../model/errors.ts';
import { recordsFile, SEARCH_ENGINE, SEARCH_FOLDER, SEARCH_WASM } from '../model/search.ts';
import { engineScript } from './engine-script.ts';
import type { Group } from './groups.ts';

/** No language at all, so that words are neither stemmed nor segmented. */
const LANGUAGE = 'zz';
/** Records, and Pagefind's copy of their words, are kept in files of about this length: few, and each quick to load. */
const FILE_LENGTH = 60_000;

function loadPagefind(): Promise<typeof import('pagefind')> {
  return importModule('pagefind') as Promise<typeof import('pagefind')>;
}

function checked<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length === 0) return response;
  throw new UserError('Pagefind could not build the search index.', {
    hint: 'Build with "--index none" to get the site without search.',
    exitCode: ExitCode.Search,
    cause: new Error(response.errors.join('\n')),
  });
}

function siteFile(shard: string, path: string, content: Uint8Array): [string, string][] {
  const encoded = (): string => dataScript(Buffer.from(content).toString('base64'));
  if (path === 'pagefind.js') return [[SEARCH_ENGINE, engineScript(Buffer.from(content).toString())]];
  if (path === SEARCH_WASM) return [[`${SEARCH_FOLDER}/${path}.js`, encoded()]];
  const name = posix.basename(path.replaceAll('\\', '/'));
  return /\.pf_\w+$|^pagefind-entry\.json$/.test(name) ? [[`${SEARCH_FOLDER}/${shard}/${name}.js`, encoded()]] : [];
}

/**
 * Indexes some records, and gives the shard's files as scripts, with the two that all shards share. Pagefind gets only
 * the words: it would spend a third of its time on compressing the records.
 */
export async function buildShard(id: string, groups: readonly Group[]): Promise<[string, string][]> {
  const maxFragments = Math.ceil(sumOf(groups, ({ words }) => words.length + 1) / FILE_LENGTH);
  const { createIndex } = await loadPagefind();
  const { index } = checked(await createIndex({ forceLanguage: LANGUAGE, includeCharacters: '', maxFragments }));
  if (!index) throw new Error('Pagefind gave no index.');
  const stored = new LengthBatches<string>(FILE_LENGTH);
  const added = groups.map(({ packed, words, facets }) => {
    const url = stored.add(packed, packed.length).join('/');
    return index.addCustomRecord({ url, content: words, language: LANGUAGE, filters: facets });
  });
  // The service takes messages in order, so this is sent at once and Pagefind never waits for our thread.
  const [{ files }, ...responses] = await Promise.all([index.getFiles().then(checked), ...added]);
  responses.forEach(checked);
  await index.deleteIndex();
  return [
    ...files.flatMap(({ path, content }) => siteFile(id, path, content)),
    ...stored.batches.map((own, file): [string, string] => [recordsFile(id, file), jsonScript(`[${own.join()}]`)]),
  ];
}

export async function stopPagefind(): Promise<void> {
  await (await loadPagefind()).close();
}
