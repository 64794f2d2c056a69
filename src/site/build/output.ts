import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { ExitCode, UserError } from '../../base/errors.ts';
import { asObject, asText, tryParseJson } from '../../base/json.ts';
import { SITE_MARKER } from '../../session/site-urls.ts';

export type Visibility = 'private' | 'public';

const NAME = String.raw`[\w.-]+`;
const SESSION_FILE = [
  String.raw`(?:index|versions|agent-${NAME})\.html`,
  String.raw`(?:page|code|tools|errors|files)(?:-\d+)?\.html`,
  String.raw`data-\w{16}\.js`,
  // An image or other media, named by its hash.
  String.raw`\w{16}\.\w{3,4}`,
  String.raw`session\.md`,
].join('|');
const OUR_PATHS = [
  `(?:sessions|projects|files)/${NAME}/(?:${SESSION_FILE})`,
  String.raw`config/\w{16}\.html`,
  String.raw`notes/${NAME}-\w{6}\.html`,
  String.raw`search/(?:\w{12}/)?${NAME}\.js`,
].join('|');
/** What a build may delete even when no manifest lists it. Any other such file is the user's. */
const OUR_FILES = new RegExp(`^(?:${OUR_PATHS})$`);
/** Left by file managers, git and Pages. They do not make a folder somebody else's. */
const HARMLESS = ['.DS_Store', 'Thumbs.db', '.git', '.gitkeep', '.gitignore', '.nojekyll', 'CNAME'];

/** The paths of all files under a folder, with forward slashes. It does not enter `.git`. */
export function listFiles(folder: string): string[] {
  const filesUnder = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      if (!entry.isDirectory()) return path;
      return entry.name === '.git' ? [] : filesUnder(`${path}/`);
    });
  return existsSync(folder) ? filesUnder('') : [];
}

function refuse(message: string, hint: string): never {
  throw new UserError(message, { hint, exitCode: ExitCode.Usage });
}

/** The id of the build that a folder holds. Refuses a folder that is not ours to write to. */
export function inspectFolder(folder: string, visibility: Visibility): string | undefined {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isDirectory()) {
    refuse(`${folder} is a file, not a folder.`, 'Name another folder with --out.');
  }
  if (!existsSync(join(folder, SITE_MARKER))) {
    if (readdirSync(folder).every((name) => HARMLESS.includes(name))) return undefined;
    refuse(
      `${folder} is not empty, and Scrollback did not make it.`,
      'Name an empty or new folder with --out. Nothing was changed.',
    );
  }
  const marker = asObject(tryParseJson(readFileSync(join(folder, SITE_MARKER), 'utf8')));
  // A marker that a crash left empty may have been a private build's.
  const held = marker.visibility === 'public' ? 'public' : 'private';
  if (held !== visibility) {
    refuse(
      `${folder} holds a ${held} build, and this one is ${visibility}.`,
      'Name another folder with --out, or delete that one first.',
    );
  }
  return asText(marker.build);
}

type Paths = Pick<ReadonlySet<string>, 'has'>;

export interface Written {
  /** By path, each file's size. */
  files: Record<string, number>;
  /** How many of them differed from what was there. */
  written: number;
}

/** A site's folder. A file is written only when its content differs. */
export class SiteFolder {
  removed = 0;
  readonly root: string;
  readonly visibility: Visibility;
  readonly #existing: Set<string>;

  constructor(root: string, visibility: Visibility) {
    this.root = root;
    this.visibility = visibility;
    this.#existing = new Set(listFiles(root));
  }

  has(path: string): boolean {
    return this.#existing.has(path);
  }

  /**
   * Marks the folder as ours. The build's id is left out until the build is complete, so that the
   * manifest is not trusted after a crash.
   */
  mark(build?: string): void {
    const marker = JSON.stringify({ visibility: this.visibility, build });
    mkdirSync(this.root, { recursive: true });
    writeFileSync(join(this.root, SITE_MARKER), `${marker}\n`);
  }

  write(path: string, content: string | Buffer, tally: Written): void {
    const target = join(this.root, path);
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    tally.files[path] = bytes.length;
    if (this.has(path) && readFileSync(target).equals(bytes)) return;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes);
    this.#existing.add(path);
    tally.written += 1;
  }

  /** Deletes the files of earlier builds that this one does not have. */
  sweep(wanted: Paths, formerlyOurs: Paths): void {
    for (const path of this.#existing) {
      const isOurs = formerlyOurs.has(path) || OUR_FILES.test(path);
      if (wanted.has(path) || !isOurs) continue;
      rmSync(join(this.root, path));
      this.removed += 1;
      const folder = dirname(join(this.root, path));
      if (folder.startsWith(this.root + sep) && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }
}
