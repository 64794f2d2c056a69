import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { listTree } from './files.ts';

export const read = (...path) => readFileSync(join(...path), 'utf8');

export const conversations = (out) =>
  JSON.parse(read(out, 'api/v1/conversations.json')).conversations;

/** The files of a session's folder whose names end in a suffix, joined. */
export function sessionFiles(out, id, suffix = '') {
  const folder = join(out, 'sessions', id);
  return listTree(folder)
    .filter((name) => name.endsWith(suffix))
    .map((name) => read(folder, name))
    .join('\n');
}

/** The records in a site's search index, each with its address, its text and its facets. */
export const indexRecords = (out) =>
  listTree(out)
    .filter((path) => /^search\/\w+\/records-/.test(path))
    .flatMap((path) => JSON.parse(/\((.*)\)/s.exec(read(out, path))[1]).flat())
    .map((record) => JSON.stringify(record))
    .sort();

function indexPages(out) {
  const fragments = listTree(out).filter((path) => path.endsWith('.pf_fragment.js'));
  return fragments.flatMap((path) => {
    const json = gunzipSync(Buffer.from(/"(.*)"/.exec(read(out, path))[1], 'base64'));
    const parsed = JSON.parse(json.toString().replace('pagefind_dcd', ''));
    return parsed.url ? [parsed] : Object.values(parsed);
  });
}

/** Every file's name and content, with the search index decoded. */
export function everything(out) {
  const files = listTree(out).filter((path) => !/^(assets|\.git)\//.test(path));
  const indexed = indexPages(out).map(({ content }) => content);
  return [...files, ...files.map((path) => read(out, path)), ...indexed].join('\n');
}

/** A site without its index and marker, which depend on the order in which it was built. */
export function pagesOf(out) {
  return Object.fromEntries(
    listTree(out)
      .filter((path) => !/^(search\/|assets\/|\.scrollback)/.test(path))
      .map((path) => [path, read(out, path)]),
  );
}
