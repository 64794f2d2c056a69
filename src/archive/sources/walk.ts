import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileRule } from '../../agents/agent.ts';
import { mayBeLink } from '../../agents/homes.ts';
import { allowlistOf, type FileKind } from '../../agents/shared/allowlist.ts';
import { bytesOnDisk } from '../../agents/shared/stored.ts';
import { errorCode, unreadable } from '../../base/errors.ts';
import type { InputFile, Notice } from '../../model/input.ts';

export interface Scan {
  files: InputFile[];
  notices: Notice[];
}

export function joinScans(scans: readonly Scan[]): Scan {
  return {
    files: scans.flatMap(({ files }) => files),
    notices: scans.flatMap(({ notices }) => notices),
  };
}

export interface Walk {
  root: string;
  rules: readonly FileRule[];
  /** What goes before a path from the root to make a file's `relativePath`. It ends in a slash. */
  prefix?: string;
  /** These narrow what the rules allow. They take a path from the root, with forward slashes. */
  enters?(folder: string): boolean;
  takes?(file: string, kind: FileKind): boolean;
}

const SKIPPED_LINK = 'Skipped, because it is a link. Name what it points to with --source.';

/** Lists the files under a folder that the rules allow, without opening any. */
export function walk(plan: Walk): Scan {
  const { root, prefix = '' } = plan;
  const allowlist = allowlistOf(plan.rules);
  const scan: Scan = { files: [], notices: [] };

  function attempt(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      // An agent may delete a file between its being listed and its being examined.
      if (errorCode(error) !== 'ENOENT') scan.notices.push({ path, message: unreadable(error) });
    }
  }

  function examineFolder(folder: string, isLink: boolean): void {
    if (!allowlist.mayHoldFiles(prefix + folder) || plan.enters?.(folder) === false) return;
    if (!isLink || mayBeLink(prefix + folder)) visit(folder);
    else scan.notices.push({ path: join(root, folder), message: SKIPPED_LINK });
  }

  function examineFile(file: string, entry: Dirent): void {
    const path = join(root, file);
    const relativePath = prefix + file;
    const kind = allowlist.classify(relativePath);
    if (!kind || plan.takes?.(file, kind) === false) return;
    if (entry.isSymbolicLink()) scan.notices.push({ path, message: SKIPPED_LINK });
    if (!entry.isFile()) return;
    const generations = [bytesOnDisk(path, statSync(path))];
    scan.files.push({ path, relativePath, ...kind, generations, gone: false });
  }

  function visit(folder: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const relative = folder ? `${folder}/${entry.name}` : entry.name;
      const path = join(root, relative);
      attempt(path, () => {
        const isLink = entry.isSymbolicLink();
        const isFolder = isLink ? statSync(path).isDirectory() : entry.isDirectory();
        if (isFolder) examineFolder(relative, isLink);
        else examineFile(relative, entry);
      });
    }
  }

  attempt(root, () => visit(''));
  return scan;
}
