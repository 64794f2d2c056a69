import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA_RECEIVER } from '../../base/data-script.ts';
import { shortHash } from '../../base/hash.ts';
import { packagePaths } from '../../base/package-paths.ts';

// A site may have no list of its files: an earlier release built it, or the list was lost. A file
// then counts as ours only if it lies where a build puts such files, and holds what a build writes.

interface Kind {
  path: RegExp;
  /** `name` is what the first group of `path` matched. */
  isOurs: (bytes: Buffer, name: string) => boolean;
}

const PAGE_START = /^<!doctype html>\s*<html lang="en" data-root\b[^>]*>/i;
const START_BYTES = 4096;

const startOf = (bytes: Buffer): string => bytes.toString('utf8', 0, START_BYTES);
const pageStart = (bytes: Buffer): string => PAGE_START.exec(startOf(bytes))?.[0] ?? '';
const isPage = (bytes: Buffer): boolean => pageStart(bytes) !== '';
const isDataScript = (bytes: Buffer): boolean => startOf(bytes).startsWith(`${DATA_RECEIVER}(`);

const KINDS: Kind[] = [
  { path: /^advice\.html$/, isOurs: isPage },
  {
    path: /^(?:index|sessions|search|files|usage|config|notes|guide|failures|corrections)\.html$/,
    isOurs: isPage,
  },
  {
    path: /^(?:config\/\w{16}|files\/\w{16}\/(?:index|versions|page-\d+)|notes\/[^/]+-\w{6})\.html$/,
    isOurs: isPage,
  },
  { path: /^costs\/(?:day|week|month)-[\d-]+\.html$/, isOurs: isPage },
  { path: /^reports(?:\/(?:week|month)-[\d-]+)?\.html$/, isOurs: isPage },
  {
    path: /^projects\/([^/]+)\/(?:index|files|page-\d+)\.html$/,
    isOurs: (bytes, slug) => pageStart(bytes).includes(` data-project="${slug}"`),
  },
  {
    path: /^projects\/[^/]+\/(?:index|files|page-\d+)\.html$/,
    isOurs: (bytes) => pageStart(bytes).includes(' data-moved-to="'),
  },
  {
    path: /^sessions\/([^/]+)\/(?:index|agent-[^/]+|(?:page|code|tools|errors|files)(?:-\d+)?)\.html$/,
    isOurs: (bytes, id) => pageStart(bytes).includes(` data-session="${id}"`),
  },
  {
    path: /^sessions\/([^/]+)\/session\.md$/,
    isOurs: (bytes, id) => bytes.includes(`\n- **Session:** ${id}`),
  },
  {
    path: /^sessions\/[^/]+\/(\w{16})\.\w{3,4}$/,
    isOurs: (bytes, hash) => shortHash(bytes) === hash,
  },
  {
    path: /^(?:(?:sessions|files)\/[^/]+\/(?:data-\w{16}|pages)|search\/(?:\w{12}\/)?[^/]+|data\/[\w-]+)\.js$/,
    isOurs: isDataScript,
  },
  {
    path: /^api\/v1\/(?:conversations|stats)\.json$/,
    isOurs: (bytes) => startOf(bytes).startsWith('{"conversations":'),
  },
  // The files of an encrypted site.
  { path: /^encrypted\/[\da-f]{2}\/[\da-f]{30}\.bin$/, isOurs: () => true },
  { path: /^(?:index|404)\.html$/, isOurs: (bytes) => startOf(bytes).includes(' data-locked>') },
  {
    path: /^(?:encryption\.json|decrypt\.js|lock\.js)$/,
    isOurs: (bytes) => bytes.includes('scrollback-'),
  },
  // Every build wrote these, over whatever had their names.
  {
    path: /^assets\/(.+)$/,
    isOurs: (bytes, name) => bytes.length > 0 && existsSync(join(packagePaths.assets, name)),
  },
];

export function isRecognised(site: string, path: string): boolean {
  return KINDS.some((kind) => {
    const match = kind.path.exec(path);
    return match !== null && kind.isOurs(readFileSync(join(site, path)), match[1] ?? '');
  });
}
