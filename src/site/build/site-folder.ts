import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { deleteIfEmpty, erase } from '../../base/erase.ts';
import type { Notice } from '../../model/input.ts';
import { SITE_MARKER } from '../../session/site-urls.ts';
import { addToFileList, readFileList, writeFileList } from './file-list.ts';
import { HARMLESS, listFiles, readMarker, type Visibility, writeMarker } from './output.ts';
import { isRecognised } from './recognise.ts';

export interface Written {
  /** By path, each file's size. */
  files: Record<string, number>;
  /** How many of them differed from what was there. */
  written: number;
  /** The user's files and links that stood where one of them belongs. */
  obstacles: string[];
}

export function nothingWritten(): Written {
  return { files: {}, written: 0, obstacles: [] };
}

/**
 * The files in a folder that a build wrote. They are picked from what is there, so a line of the
 * list can name nothing outside the folder or behind a link.
 */
export function ownFiles(site: string): string[] {
  if (!existsSync(join(site, SITE_MARKER))) return [];
  const list = readMarker(site).listed ? readFileList(site) : undefined;
  if (!list) return listFiles(site).filter((path) => isRecognised(site, path));
  const listed = new Set(list);
  return listFiles(site).filter((path) => listed.has(path));
}

export function obstacleNotices(site: string, obstacles: readonly string[]): Notice[] {
  return [...new Set(obstacles)].map((path) => ({
    path: join(site, path),
    message:
      'Scrollback did not write this, so it is kept, and the site lacks what belongs there. ' +
      'Move it away, and build again.',
  }));
}

/**
 * A site's folder. A file is written only when its content differs, and nothing is replaced or
 * deleted that a build did not write.
 */
export class SiteFolder {
  removed = 0;
  readonly root: string;
  readonly visibility: Visibility;
  readonly #own: Set<string>;
  /** Paths that are known to be folders, and no links to any. */
  readonly #folders = new Set(['.']);

  constructor(root: string, visibility: Visibility) {
    this.root = root;
    this.visibility = visibility;
    this.#own = new Set(ownFiles(root));
  }

  /** The files that builds have written here. */
  get files(): ReadonlySet<string> {
    return this.#own;
  }

  has(path: string): boolean {
    return this.#own.has(path);
  }

  /** Marks the folder as ours. The marker names no build, so that none is trusted after a crash. */
  begin(): void {
    mkdirSync(this.root, { recursive: true });
    this.#record();
  }

  /** Deletes the files of earlier builds that this one does not have, and names the build. */
  finish(wanted: Pick<ReadonlySet<string>, 'has'>, build?: string): void {
    this.#adoptOthersFiles();
    for (const path of this.#own) {
      if (wanted.has(path)) continue;
      // A file that is open is only emptied. It stays in the list, for the next build to delete.
      if (erase(join(this.root, path))) this.#own.delete(path);
      this.removed += 1;
      if (path.includes('/')) deleteIfEmpty(dirname(join(this.root, path)));
    }
    this.#record(build);
  }

  /** Other threads may have added to the list. Only then is the folder looked through again. */
  #adoptOthersFiles(): void {
    if (readFileList(this.root)?.every((path) => this.has(path))) return;
    for (const path of ownFiles(this.root)) this.#own.add(path);
  }

  /** The marker vouches for the list only while the list is whole. */
  #record(build?: string): void {
    const { root, visibility } = this;
    const isListCurrent = readFileList(root)?.join('\n') === [...this.#own].sort().join('\n');
    if (!isListCurrent) {
      writeMarker(root, { visibility, listed: false });
      writeFileList(root, this.#own);
    }
    writeMarker(root, { visibility, listed: true, build });
  }

  write(path: string, content: string | Buffer, tally: Written): void {
    const target = join(this.root, path);
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    // The user's own `.nojekyll` does as well as ours.
    if (HARMLESS.includes(path) && this.#obstacleTo(path, bytes)) return;

    tally.files[path] = bytes.length;
    if (this.has(path)) {
      if (readFileSync(target).equals(bytes)) return;
    } else {
      const obstacle = this.#obstacleTo(path, bytes);
      if (obstacle !== undefined) {
        tally.obstacles.push(obstacle);
        return;
      }
      // The list comes first, so that a build that is killed leaves no file unlisted.
      addToFileList(this.root, path);
      this.#own.add(path);
    }
    writeFileSync(target, bytes);
    tally.written += 1;
  }

  /** Makes a folder and its parents. Gives the file or link that has the name of one, if any. */
  #makeFolder(path: string): string | undefined {
    if (this.#folders.has(path)) return undefined;
    const obstacle = this.#makeFolder(posix.dirname(path));
    if (obstacle !== undefined) return obstacle;
    const stats = lstatSync(join(this.root, path), { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) return path;
    mkdirSync(join(this.root, path), { recursive: true });
    this.#folders.add(path);
    return undefined;
  }

  /** What would be lost by writing a file. Nothing is, if it is empty or the same already. */
  #obstacleTo(path: string, bytes: Buffer): string | undefined {
    const obstacle = this.#makeFolder(posix.dirname(path));
    if (obstacle !== undefined) return obstacle;
    const target = join(this.root, path);
    const stats = lstatSync(target, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const losesNothing = stats.isFile() && (stats.size === 0 || readFileSync(target).equals(bytes));
    return losesNothing ? undefined : path;
  }
}

/** Makes a folder hold the site that was built in another. */
export function copySite(from: string, folder: SiteFolder): Written {
  const paths = new Set(ownFiles(from));
  const tally = nothingWritten();
  folder.begin();
  for (const path of paths) folder.write(path, readFileSync(join(from, path)), tally);
  folder.finish(paths);
  return tally;
}
