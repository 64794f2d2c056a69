import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { homeAt, isSecretFile } from '../../agents/homes.ts';
import { AGENTS } from '../../agents/list.ts';
import { allowlistOf, type FileKind } from '../../agents/shared/allowlist.ts';
import { bytesOnDisk } from '../../agents/shared/stored.ts';
import { termsFor } from '../../agents/terms.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { SITE_MARKER } from '../../session/site-urls.ts';
import { joinScans, type Scan, walk } from './walk.ts';

const LOOSE_FILES = AGENTS.flatMap(({ looseFiles }) => looseFiles);
const PROJECT_FILES = AGENTS.flatMap(({ projectFiles = [] }) => projectFiles);

/** Files that come from no home are filed under this folder. Archives hold it, so it is fixed. */
const LOOSE_FOLDER = 'projects';

/** Hidden folders and installed packages hold no transcripts, and can be very large. */
export function isSkippedName(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function hasCredentials(source: string): boolean {
  const file = homeAt(source)?.credentialsFile;
  return file !== undefined && existsSync(join(source, file));
}

/** `~/backup/app/a.jsonl` is filed as `projects/app/a.jsonl`. */
function prefixOf(folder: string): string {
  const name = basename(folder);
  if (name === LOOSE_FOLDER) return `${LOOSE_FOLDER}/`;
  const visibleName = name.replace(/^\.+/, '') || '-';
  return `${LOOSE_FOLDER}/${visibleName}/`;
}

function scanFolder(root: string): Scan {
  const nestedHomes: Scan[] = [];
  const loose = walk({
    root,
    prefix: prefixOf(root),
    rules: LOOSE_FILES,
    enters(folder) {
      const path = join(root, folder);
      // A backup may hold whole homes, of which only the allowlist may be read.
      const home = homeAt(path);
      if (home) nestedHomes.push(walk({ root: path, rules: home.files }));
      return !home && !isSkippedName(basename(path)) && !existsSync(join(path, SITE_MARKER));
    },
  });
  return joinScans([loose, ...nestedHomes]);
}

/** One transcript, with the folder of its subagents and tool results. */
function scanFile(path: string): Scan {
  if (isSecretFile(path)) {
    throw new UserError(`${path} holds your account's secrets, and is never read.`, {
      hint: `Name a transcript, or the ${termsFor().home} itself.`,
      exitCode: ExitCode.Usage,
    });
  }
  const prefix = prefixOf(dirname(path));
  const relativePath = prefix + basename(path);
  const kind: FileKind = allowlistOf(LOOSE_FILES).classify(relativePath) ?? { role: 'transcript' };
  const generations = [bytesOnDisk(path, statSync(path))];
  const file = { path, relativePath, ...kind, generations, gone: false };
  const ownFolder = kind.sessionId;
  if (!ownFolder) return { files: [file], notices: [] };

  const side = walk({
    root: dirname(path),
    prefix,
    rules: LOOSE_FILES,
    enters: (folder) => folder.split('/')[0] === ownFolder,
    // A subagent's file may lie beside the sessions. Whose it is shows only once it is read.
    takes: (other, { role }) => other.startsWith(`${ownFolder}/`) || role === 'agent',
  });
  return { files: [file, ...side.files], notices: side.notices };
}

/** Lists the allowlisted files of an agent's home, a folder of transcripts or one transcript. */
export function scanSource(root: string): Scan {
  if (!statSync(root).isDirectory()) return scanFile(root);
  const home = homeAt(root);
  return home ? walk({ root, rules: home.files }) : scanFolder(root);
}

/** Lists the configuration in a folder that sessions worked in. */
export function scanProject(cwd: string): Scan {
  const { files, notices } = walk({ root: cwd, rules: PROJECT_FILES });
  return { files: files.map((file) => ({ ...file, cwd })), notices };
}
