import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { classify, type Rule } from '../../agents/claude-code/layout.ts';
import { bytesOnDisk } from '../../agents/shared/stored.ts';
import { errorCode, unreadable } from '../../base/errors.ts';
import type { InputFile, Notice } from '../../model/input.ts';

export interface Scan {
  files: InputFile[];
  notices: Notice[];
}

export interface Walk {
  root: string;
  rules: readonly Rule[];
  /** These take a path from the root, with forward slashes. */
  enters(folder: string): boolean;
  mayBeLink?(folder: string): boolean;
  takes?(file: string): boolean;
  /** Where the root would be in a Claude directory, ending in a slash. */
  prefix?: string;
}

/** Lists the files under a folder that the rules allow, without opening any. */
export function walk(plan: Walk): Scan {
  const scan: Scan = { files: [], notices: [] };

  const attempt = (path: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      // Claude Code may delete a file between its being listed and its being examined.
      if (errorCode(error) !== 'ENOENT') scan.notices.push({ path, message: unreadable(error) });
    }
  };

  const examine = (entry: Dirent, relative: string): void => {
    const path = join(plan.root, relative);
    const relativePath = (plan.prefix ?? '') + relative;
    const kind =
      entry.isDirectory() || plan.takes?.(relative) === false
        ? undefined
        : classify(relativePath, plan.rules);
    if (entry.isSymbolicLink()) {
      const isFolder = statSync(path).isDirectory();
      if (isFolder && plan.mayBeLink?.(relative)) visit(relative);
      else if (isFolder ? plan.enters(relative) : kind) {
        scan.notices.push({
          path,
          message: 'Skipped, because it is a link. Name what it points to with --source.',
        });
      }
    } else if (entry.isDirectory()) {
      if (plan.enters(relative)) visit(relative);
    } else if (kind && entry.isFile()) {
      scan.files.push({
        path,
        relativePath,
        ...kind,
        generations: [bytesOnDisk(path, statSync(path))],
        gone: false,
      });
    }
  };

  const visit = (folder: string): void => {
    for (const entry of readdirSync(join(plan.root, folder), { withFileTypes: true })) {
      const relative = folder ? `${folder}/${entry.name}` : entry.name;
      attempt(join(plan.root, relative), () => examine(entry, relative));
    }
  };

  attempt(plan.root, () => visit(''));
  return scan;
}
